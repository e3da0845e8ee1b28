// Sorts, finds where each run of equal greys ends, and looks each rank up among those ends.
#include <boost/compute.hpp>

#include "pictures.hpp"

std::vector<unsigned char> quantiles(const Greys& greys, const std::vector<int>& ranks,
                                     compute::command_queue& queue) {
  if (ranks.empty()) return {};
  const compute::context context = queue.get_context();
  compute::vector<int> sorted(greys.begin(), greys.end(), queue), ones(greys.size(), 1, queue);
  compute::sort(sorted.begin(), sorted.end(), queue);
  compute::vector<int> levels(256, context), ends(256, context);
  const auto last = compute::reduce_by_key(sorted.begin(), sorted.end(), ones.begin(),
                                           levels.begin(), ends.begin(), queue);
  compute::inclusive_scan(ends.begin(), last.second, ends.begin(), queue);

  compute::vector<int> wanted(ranks.begin(), ranks.end(), queue);
  BOOST_COMPUTE_CLOSURE(unsigned char, grey_at, (int rank), (levels, ends), {
    int run = 0;
    while (ends[run] <= rank) ++run;
    return levels[run];
  });
  Greys picked(ranks.size(), context);
  compute::transform(wanted.begin(), wanted.end(), picked.begin(), grey_at, queue);
  std::vector<unsigned char> result(ranks.size());
  compute::copy(picked.begin(), picked.end(), result.begin(), queue);
  return result;
}
