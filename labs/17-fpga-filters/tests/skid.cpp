#include "frames.hpp"

static Job skid_job(const std::vector<Grey>& frames) {
  return job_for(frames[0], pixels_of(frames), pixels_of(frames));
}

static void expect_passed_on(const std::vector<Grey>& frames, const Traffic& traffic) {
  expect_streams({in_traffic(skid_job(frames), traffic)}, Steady::against_all);
}

TEST_CASE("passes on one pixel at a time") {
  expect_passed_on(random_frames(1, 1, 8), {.sender_waits_after_frames = true});
}

TEST_CASE("passes on three frames of 7 x 5") { expect_passed_on(random_frames(7, 5, 3), {}); }

TEST_CASE("waits for a sender that stalls") {
  expect_passed_on(random_frames(16, 8), {.send_percent = 50});
}

TEST_CASE("waits for a receiver that stalls") {
  expect_passed_on(random_frames(16, 8), {.take_percent = 50});
}

TEST_CASE("passes on three frames of 31 x 9 while both sides stall") {
  expect_in_all_traffic(skid_job(random_frames(31, 9, 3)), Steady::against_all);
}

TEST_CASE("waits through stalls of 4,200 cycles") { expect_patience(skid_job); }
TEST_CASE("starts afresh after reset") { expect_reset(skid_job); }
TEST_CASE("passes on two frames of 1,280 x 3") { measure_cycles(skid_job, 3); }
TEST_CASE("is placed and routed") {
  harness::verilog::synthesise("your design on an iCE40 HX8K", 75);
}
