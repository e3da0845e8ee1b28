// inner_product with operations of one's own, and a function that is given as a string.
#include <boost/compute.hpp>

#include "pictures.hpp"

std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue) {
  using compute::uchar4_;
  using compute::ulong_;
  const auto error = compute::make_function_from_source<ulong_(uchar4_, uchar4_)>("error", R"(
    ulong error(uchar4 p, uchar4 q) {
      const float3 gap = convert_float3(abs_diff(p, q).xyz);
      return convert_ulong_rte(dot(gap, gap));
    })");
  return compute::inner_product(a.begin(), a.end(), b.begin(), ulong_{0}, compute::plus<ulong_>(),
                                error, queue);
}
