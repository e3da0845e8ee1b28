// Where a student's code is compiled and run. By default that is here, with the user's own rights.
#pragma once

#include <functional>

#include "base/cache.hpp"
#include "base/parallel.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

using Runner = std::function<Outcome(const Command&)>;

struct ExecutionContext {
  Cache cache = build_cache();
  Runner run = run_in_turn;  ///< Gets every command that reads or runs what a student wrote.
  bool parallel_tests = true;
  std::filesystem::path tools_cache = tool::tools_cache();
};

}  // namespace gpulab::tool
