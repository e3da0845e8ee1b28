// Where a student's code is compiled and run. By default that is here, with the user's own rights.
#pragma once

#include <functional>

#include "base/cache.hpp"
#include "base/parallel.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

using Runner = std::function<Outcome(const Command&)>;

/// Makes a command that uses the GPU wait while two others do. Each opens a context of some hundred
/// megabytes, so one for every core would fill a small card.
Runner sharing_gpu(Runner run);

struct ExecutionContext {
  Cache cache = build_cache();
  /// Gets every command that reads or runs what a student wrote.
  Runner run = sharing_gpu(run_in_turn);
  bool parallel_tests = true;
  fs::path tools_cache = tool::tools_cache();
};

}  // namespace gpulab::tool
