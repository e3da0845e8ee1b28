// What the sorts of one array share.
#pragma once

#include <gpulab/harness.hpp>

#include "keys.hpp"

using Sort = void (*)(unsigned* keys, int n);

inline void check_sort(Sort sort, const Keys& input) {
  // A key that is in its place from the start need never be stored.
  const harness::InOut keys("keys", input, {.partly_written = true});
  harness::run([&] { sort(keys.data(), static_cast<int>(input.size())); });
  harness::expect_equal(keys, sorted(input));
}

inline void check_sorted_and_reversed(Sort sort, int n) {
  const Keys ascending = sorted(any_keys(n));
  check_sort(sort, ascending);
  check_sort(sort, reversed(ascending));
}
