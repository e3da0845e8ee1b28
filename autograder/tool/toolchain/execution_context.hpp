// Where a student's code is compiled and run. By default that is here, with the user's own rights.
#pragma once

#include <functional>

#include "grading/cache.hpp"
#include "grading/parallel.hpp"
#include "grading/toolchain.hpp"

namespace gpulab::grading {

using Runner = std::function<Outcome(const Command&)>;

struct Venue {
  Cache cache = build_cache();
  Runner run = run_in_turn;  ///< Gets every command that reads or runs what a student wrote.
  bool parallel_tests = true;
  std::filesystem::path tools_cache = grading::tools_cache();
};

}  // namespace gpulab::grading
