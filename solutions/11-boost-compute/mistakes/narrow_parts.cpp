// The total has 64 bits, but each of its 256 parts is added up in 32.
#include <boost/compute/algorithm.hpp>
#include <boost/compute/closure.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>

#include "pictures.hpp"

using compute::ulong_;

std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue) {
  if (a.empty()) return 0;
  const compute::vector<int> size({static_cast<int>(a.size())}, queue);
  BOOST_COMPUTE_CLOSURE(ulong_, part, (int first), (a, b, size), {
    uint sum = 0;
    for (int i = first; i < size[0]; i += 256) {
      const int4 gap = convert_int4(a[i]) - convert_int4(b[i]);
      sum += gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
    }
    return sum;
  });

  compute::vector<ulong_> parts(256, queue.get_context());
  const auto firsts = compute::make_counting_iterator(0);
  compute::transform(firsts, firsts + 256, parts.begin(), part, queue);
  ulong_ total = 0;
  compute::reduce(parts.begin(), parts.end(), &total, queue);
  return total;
}
