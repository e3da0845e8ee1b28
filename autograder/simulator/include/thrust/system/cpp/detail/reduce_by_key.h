// Like reduce.h, this regroups the operands, as a GPU would. Their order stays.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/iterator/detail/host_system_tag.h>
#include <thrust/pair.h>
#include <thrust/system/detail/sequential/reduce_by_key.h>

#include <iterator>
#include <optional>

THRUST_NAMESPACE_BEGIN
namespace system::cpp::detail {

template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal,
          class Operator>
requires(gpulab_sim::side_of<Policy> != gpulab_sim::Side::Host)
    thrust::pair<KeysOut, ValuesOut> reduce_by_key(execution_policy<Policy>& /*policy*/, Keys keys,
                                                   Keys end, Values values, KeysOut keys_out,
                                                   ValuesOut values_out, Equal equal, Operator op) {
  using Key = typename std::iterator_traits<Keys>::value_type;
  using Value = typename std::iterator_traits<Values>::value_type;
  if (keys == end) return {keys_out, values_out};
  Key run = *keys;
  Value total = *values;
  std::optional<Value> waiting;  // for a partner, with which it then joins the total
  const auto finish_run = [&] {
    if (waiting) total = op(total, *waiting);
    waiting.reset();
    *keys_out = run;
    *values_out = total;
    ++keys_out;
    ++values_out;
  };
  for (++keys, ++values; keys != end; ++keys, ++values) {
    Key key = *keys;
    Value value = *values;
    if (!equal(run, key)) {
      finish_run();
      run = key;
      total = value;
    } else if (waiting) {
      Value pair = op(*waiting, value);
      total = op(total, pair);
      waiting.reset();
    } else {
      waiting = value;
    }
  }
  finish_run();
  return {keys_out, values_out};
}

}  // namespace system::cpp::detail
THRUST_NAMESPACE_END
