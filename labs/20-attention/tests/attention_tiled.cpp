#include "attention.hpp"
#include "check_attention.hpp"

constexpr AttentionChecks<float, tiled_head_size> check(attention_tiled);

TEST_CASE("does nothing for 0 heads or 0 queries") {
  check.random({0, 2, 2});
  check.random({2, 0, 2});
}

TEST_CASE("gives the only key's value for 1 x 1 x 1") { check.random({1, 1, 1}); }
TEST_CASE("attends 1 x 2 x 3") { check.random({1, 2, 3}); }
TEST_CASE("keeps the heads apart in 3 x 2 x 5") { check.random({3, 2, 5}); }
TEST_CASE("hides later keys in causal 1 x 3 x 3") { check.random({1, 3, 3, causal}); }
TEST_CASE("shows the last query every key in causal 2 x 2 x 5") { check.random({2, 2, 5, causal}); }
TEST_CASE("gives zeros where no key is seen in causal 1 x 4 x 2") {
  check.random({1, 4, 2, causal});
}

TEST_CASE("finds the maximum at any of 70 keys") { check.peaks(70); }

TEST_CASE("attends 1 x 4 x 70 with scores near 300 and 29,000 in size") {
  check.far_from_zero({1, 4, 70}, 300);
  check.far_from_zero({1, 4, 70, causal}, 29'000);
}

TEST_CASE("attends with scores that rise or fall steeply") {
  check.steep({1, 4, 131});
  check.steep({1, 70, 70, causal});
}

TEST_CASE("attends 15 to 65 queries and keys, causal or not") {
  check.both_ways(1, 15, 17);
  check.both_ways(2, 33, 31);
  check.both_ways(1, 64, 64);
  check.both_ways(1, 63, 65);
}

TEST_CASE("attends 2 x 129 x 131, causal or not") { check.both_ways(2, 129, 131); }
TEST_CASE("attends 1 x 3 x 259, causal or not") { check.both_ways(1, 3, 259); }
TEST_CASE("attends 1 x 300 x 35, causal or not") { check.both_ways(1, 300, 35); }

TEST_CASE("attends 1 x 288 x 384") {
  harness::measure("large", std::size_t{288} * 384);
  check.random({1, 288, 384});
}

TEST_CASE("attends 1,024 x 1 x 2 (large)") { check.random({1024, 1, 2}); }
TEST_CASE("attends 1 x 16,384 x 2 (large)") { check.random({1, 16'384, 2}); }
TEST_CASE("attends 1 x 2 x 16,384 (large)") { check.random({1, 2, 16'384}); }
