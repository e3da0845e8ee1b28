// Both tests are faulty on purpose, for an instructor to mend or void: values.txt has no negative
// value, and the contract allows no negative count.
#include "clamp_all.hpp"

#include <algorithm>
#include <fstream>
#include <gpulab/harness.hpp>
#include <vector>

TEST_CASE("clamps the values in the lab's file") {
  std::vector<int> values;
  std::ifstream file("values.txt");
  for (int value = 0; file >> value;) values.push_back(value);
  const int n = static_cast<int>(values.size());
  const harness::Input<int> in("in", values);
  const harness::Output<int> out("out", n);
  harness::run([&] { clamp_all(in.data(), out.data(), n); });
  for (int& value : values) value = std::clamp(value, 0, 5);
  harness::expect_equal(out, values);
}

TEST_CASE("takes a negative count") {
  const harness::Output<int> out("out", 0);
  harness::run([&] { clamp_all(nullptr, out.data(), -1); });
  harness::expect_equal(out, std::vector<int>());
}
