// An index in place of two ranges, floats in place of ints, and a result that goes to the host.
#include <boost/compute.hpp>

#include "pictures.hpp"

std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue) {
  using compute::ulong_;
  BOOST_COMPUTE_CLOSURE(ulong_, error, (int i), (a, b), {
    const float3 gap = convert_float3(abs_diff(a[i], b[i]).xyz);
    return convert_ulong_rte(dot(gap, gap));
  });
  BOOST_COMPUTE_FUNCTION(ulong_, add, (ulong_ x, ulong_ y), { return x + y; });
  const auto errors = compute::make_transform_iterator(compute::make_counting_iterator(0), error);
  ulong_ total = 0;
  compute::reduce(errors, errors + a.size(), &total, add, queue);
  return total;
}
