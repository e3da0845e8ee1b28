// The cases that the Gaussian and the median share. The file that includes this one defines
// filtered() and awkward_windows().
#pragma once

#include "frames.hpp"

/// What the filter makes of a frame.
static Grey filtered(const Grey& frame);

/// Each is a frame of 3 x 3.
static std::vector<Grey> awkward_windows();

/// Bit i of the pattern says which level pixel i has.
static Grey two_level_window(int pattern, int low, int high) {
  return harness::filters::make_grey(
      3, 3, [&](int x, int y) { return (pattern >> (3 * y + x) & 1) != 0 ? high : low; });
}

static Job filter_job(const std::vector<Grey>& frames) {
  std::vector<Grey> results;
  results.reserve(frames.size());
  for (const Grey& frame : frames) results.push_back(filtered(frame));
  return job_for(frames[0], windows_of(frames), pixels_of(results));
}

/// Sends the windows as one row, in which neighbours have nothing in common.
static Job loose_windows_job(const std::vector<Grey>& windows) {
  Items centres;
  for (const Grey& window : windows) centres.bytes.push_back(filtered(window).at(1, 1));
  const Grey row{static_cast<int>(windows.size()), 1, {}};
  return job_for(row, {9, pixels_of(windows).bytes}, centres);
}

TEST_CASE("filters one window at a time") {
  Job job = loose_windows_job(random_frames(3, 3, 8));
  job.width = 1;
  expect_streams({in_traffic(job, {.sender_waits_after_frames = true})});
}

TEST_CASE("filters three frames of 7 x 5, back to back") {
  expect_streams({filter_job(random_frames(7, 5, 3))});
}

TEST_CASE("filters awkward windows, and 5,000 random ones") {
  expect_streams({loose_windows_job(awkward_windows())});
  expect_streams({loose_windows_job(random_frames(3, 3, 5000))});
}

TEST_CASE("waits for a sender that stalls") {
  expect_streams({in_traffic(filter_job(random_frames(16, 8)), {.send_percent = 50})});
}

TEST_CASE("waits for a receiver that stalls") {
  expect_streams({in_traffic(filter_job(random_frames(16, 8)), {.take_percent = 50})});
}

TEST_CASE("filters three frames of 31 x 9 while both sides stall") {
  expect_in_all_traffic(filter_job(random_frames(31, 9, 3)));
}

TEST_CASE("waits through stalls of 4,200 cycles") { expect_patience(filter_job); }
TEST_CASE("starts afresh after reset") { expect_reset(filter_job); }
TEST_CASE("filters two frames of 1,280 x 3") { measure_cycles(filter_job, 3); }
