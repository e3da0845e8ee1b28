// How long work would take on the chosen card. No score depends on any of this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace sim {

/// The parts of a card that can work at the same time.
enum class Engine : std::uint8_t { Multiprocessors, CopyToDevice, CopyToHost };

struct Duration {
  double microseconds = 0;
  Engine engine = Engine::Multiprocessors;
  double share = 1;          // of the engine. A small grid leaves room for other streams.
  std::string details = {};  // a launch's estimate, as a JSON object
};

/// For the launch that has just run, once its counts are closed.
Duration estimate_launch();

/// Work that goes as fast as main memory, or as the fastest arithmetic for its type, allows.
Duration estimate_on_device(double bytes, double multiply_adds = 0, std::size_t element_bytes = 4);

Duration estimate_transfer(Engine direction, std::size_t bytes, bool is_pageable);

/// For a program that is about to be told a time. It is said once.
void say_that_times_are_estimates();

}  // namespace sim
