#include "frames.hpp"

static Job window_job(const std::vector<Grey>& frames) {
  Job job = job_for(frames[0], pixels_of(frames), windows_of(frames));
  job.settings = {{"width", 11, static_cast<std::uint32_t>(job.width)},
                  {"height", 11, static_cast<std::uint32_t>(job.height)}};
  return job;
}

template <typename Check>
static void for_each_tiny_size(Check check) {
  for (int height = 1; height <= 4; ++height) {
    for (int width = 1; width <= 5; ++width) check(window_job(random_frames(width, height, 6)));
  }
}

TEST_CASE("slides over one frame of 5 x 4") {
  // Pixel (x, y) is 10 (y + 1) + x, so a wrong one shows where it came from.
  const Grey frame =
      harness::filters::make_grey(5, 4, [](int x, int y) { return 10 * (y + 1) + x; });
  expect_streams({window_job({frame})});
}

TEST_CASE("slides over three frames of 7 x 5, apart and back to back") {
  const Job job = window_job(random_frames(7, 5, 3));
  expect_streams({in_traffic(job, {.sender_waits_after_frames = true})});
  expect_streams({job});
}

TEST_CASE("waits for a sender that stalls") {
  expect_streams({in_traffic(window_job(random_frames(16, 8, 2)), {.send_percent = 50})});
}

TEST_CASE("waits for a receiver that stalls") {
  expect_streams({in_traffic(window_job(random_frames(16, 8, 2)), {.take_percent = 50})});
}

TEST_CASE("slides over frames from 1 x 1 to 5 x 4") {
  for_each_tiny_size([](const Job& job) {
    expect_streams({in_traffic(job, {.sender_waits_after_frames = true})});
    expect_streams({job});
  });
}

TEST_CASE("slides over small frames while both sides stall") {
  expect_in_all_traffic(window_job(random_frames(13, 5, 4)));
  for_each_tiny_size([](const Job& job) { expect_in_all_traffic(job); });
}

TEST_CASE("waits through stalls of 4,200 cycles") { expect_patience(window_job); }
TEST_CASE("starts afresh after reset") { expect_reset(window_job); }

TEST_CASE("slides over wide frames and tall frames") {
  const Traffic traffic = {.send_percent = 85, .take_percent = 85};
  for (const int width : {256, 257, 513, 1024, 1279, harness::random_int(6, 1278)}) {
    expect_streams({in_traffic(window_job(random_frames(width, 3)), traffic)});
  }
  expect_streams({in_traffic(window_job(random_frames(1280, 3, 2)), traffic)});
  expect_streams({window_job(random_frames(2, 2047, 2))});
}

TEST_CASE("slides over a frame of 640 x 480") {
  expect_streams({window_job(random_frames(640, 480))});
}

TEST_CASE("slides over two frames of 1,280 x 16") { measure_cycles(window_job, 16); }
TEST_CASE("is placed and routed") {
  harness::verilog::synthesise("your design on an iCE40 HX8K", 75);
}
