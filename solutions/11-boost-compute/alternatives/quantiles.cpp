// No sorting: a histogram by atomics, whose 256 counts the host then walks through.
#include <boost/compute.hpp>

#include "pictures.hpp"

std::vector<unsigned char> quantiles(const Greys& greys, const std::vector<int>& ranks,
                                     compute::command_queue& queue) {
  if (ranks.empty()) return {};
  compute::vector<int> counts(std::size_t{256}, 0, queue);
  BOOST_COMPUTE_CLOSURE(void, tally, (unsigned char grey), (counts),
                        { atomic_inc(counts + grey); });
  compute::for_each(greys.begin(), greys.end(), tally, queue);

  std::vector<int> on_host(256);
  compute::copy(counts.begin(), counts.end(), on_host.begin(), queue);
  std::vector<unsigned char> result;
  for (int rank : ranks) {
    int grey = 0;
    while (rank >= on_host[grey]) rank -= on_host[grey++];
    result.push_back(grey);
  }
  return result;
}
