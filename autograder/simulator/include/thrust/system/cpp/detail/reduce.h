// A GPU groups and orders a reduction's operands as it likes. So does this, in place of the CPU
// back end's plain loop, which would hide an operator that is not associative or commutative.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/detail/function.h>
#include <thrust/iterator/detail/host_system_tag.h>
#include <thrust/system/detail/sequential/reduce.h>

THRUST_NAMESPACE_BEGIN
namespace system::cpp::detail {

template <class Policy, class Iterator, class T, class Operator>
requires(gpulab_sim::side_of<Policy> != gpulab_sim::Side::Host) T
    reduce(execution_policy<Policy>& /*policy*/, Iterator next, Iterator end, T total,
           Operator op) {
  thrust::detail::wrapped_function<Operator, T> join{op};
  while (next != end) {
    T pair =
        static_cast<T>(static_cast<typename std::iterator_traits<Iterator>::value_type>(*next));
    if (++next != end) {
      pair = join(pair, *next);
      ++next;
    }
    total = join(pair, total);
  }
  return total;
}

}  // namespace system::cpp::detail
THRUST_NAMESPACE_END
