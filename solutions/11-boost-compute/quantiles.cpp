// Task 1: containers and algorithms. The darkest pixel, the median, or any rank between.
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

std::vector<unsigned char> quantiles(const Greys& greys, const std::vector<int>& ranks,
                                     compute::command_queue& queue) {
  // BEGIN SOLUTION
  //| // TODO: sort on the device, leaving `greys` as it is. Pick out the wanted values there too,
  //| // and bring them to the host together. Then delete the next line.
  //| gpulab::not_started();
  if (ranks.empty()) return {};

  Greys sorted(greys.begin(), greys.end(), queue);
  compute::sort(sorted.begin(), sorted.end(), queue);

  // Each read from the host is a round trip, so the answers are lined up for a single copy.
  const compute::vector<int> indices(ranks.begin(), ranks.end(), queue);
  Greys picked(ranks.size(), queue.get_context());
  compute::gather(indices.begin(), indices.end(), sorted.begin(), picked.begin(), queue);

  std::vector<unsigned char> result(ranks.size());
  compute::copy(picked.begin(), picked.end(), result.begin(), queue);
  return result;
  // END SOLUTION
}
