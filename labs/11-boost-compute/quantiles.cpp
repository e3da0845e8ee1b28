// Task 1: containers and algorithms. The darkest pixel, the median, or any rank between.
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

std::vector<unsigned char> quantiles(const Greys& greys, const std::vector<int>& ranks,
                                     compute::command_queue& queue) {
  // TODO: sort on the device, leaving `greys` as it is. Pick out the wanted values there too,
  // and bring them to the host together. Then delete the next line.
  gpulab::not_started();
}
