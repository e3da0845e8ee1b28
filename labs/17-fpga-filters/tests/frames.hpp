// The jobs that all four tasks' tests are made of.
#pragma once

#include <cstdint>
#include <gpulab/harness/filters.hpp>
#include <gpulab/harness/verilog.hpp>
#include <vector>

using harness::filters::Grey;
using harness::verilog::expect_streams;
using harness::verilog::Items;
using harness::verilog::Job;
using harness::verilog::PowerUp;
using harness::verilog::Steady;
using harness::verilog::Traffic;

/// Makes a job of frames that all have one size.
using JobMaker = Job (*)(const std::vector<Grey>&);

inline std::vector<Grey> random_frames(int width, int height, int count = 1) {
  std::vector<Grey> frames(count);
  for (Grey& frame : frames) {
    frame = harness::filters::make_grey(width, height,
                                        [](int, int) { return harness::random_int(0, 255); });
  }
  return frames;
}

inline Items pixels_of(const std::vector<Grey>& frames) {
  Items items;
  for (const Grey& frame : frames) {
    items.bytes.insert(items.bytes.end(), frame.pixels.begin(), frame.pixels.end());
  }
  return items;
}

inline Items windows_of(const std::vector<Grey>& frames) {
  Items items{9};
  for (const Grey& frame : frames) {
    for (int y = 0; y < frame.height; ++y) {
      for (int x = 0; x < frame.width; ++x) {
        for (int i = 0; i < 9; ++i) items.bytes.push_back(frame.at(x + i % 3 - 1, y + i / 3 - 1));
      }
    }
  }
  return items;
}

inline Job job_for(const Grey& frame, const Items& input, const Items& expected) {
  return {.width = static_cast<std::size_t>(frame.width),
          .height = static_cast<std::size_t>(frame.height),
          .input = input,
          .expected = expected,
          .seed = harness::random_bits()};
}

inline Job in_traffic(Job job, const Traffic& traffic) {
  job.traffic = traffic;
  job.seed = harness::random_bits();
  return job;
}

/// Both sides stall, briefly and at length, and either may be the slower.
inline void expect_in_all_traffic(const Job& job, Steady steady = Steady::against_ready) {
  for (const Traffic& traffic :
       {Traffic{.send_percent = 50, .take_percent = 50},
        Traffic{.send_percent = 90, .take_percent = 20},
        Traffic{.send_percent = 20, .take_percent = 90},
        Traffic{.send_percent = 60, .take_percent = 60, .longest_spell = 40},
        Traffic{.send_percent = 70, .receiver_waits_for_valid = true}}) {
    expect_streams({in_traffic(job, traffic)}, steady);
  }
}

/// A design that gives up waiting after some time loses an item here, or makes one up.
inline void expect_patience(JobMaker make_job) {
  expect_streams({in_traffic(make_job(random_frames(5, 4)), {.pause = 4200})});
}

/// From power-up, and then with the design full and stalled at each of many pixels.
inline void expect_reset(JobMaker make_job) {
  for (const PowerUp power_up : {PowerUp::zeros, PowerUp::ones}) {
    expect_streams({make_job(random_frames(5, 4, 2))}, Steady::against_ready, power_up);
  }
  for (std::size_t pixels = 1; pixels <= 40; ++pixels) {
    Job cut_short = make_job(random_frames(5, 4, 4));
    cut_short.abandon_after = pixels;
    expect_streams({cut_short, make_job(random_frames(3 + pixels % 5, 2 + pixels % 4, 2))});
  }
}

inline void measure_cycles(JobMaker make_job, int height) {
  constexpr int width = 1280;
  constexpr int frames = 2;
  harness::measure("1,280-pixel rows, no stalls", width * height * frames);
  expect_streams({make_job(random_frames(width, height, frames))});
}
