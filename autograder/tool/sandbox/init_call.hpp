// The grader's side of init/protocol.hpp.
#pragma once

#include <string>

#include "base/process.hpp"

namespace gpulab::tool {

fs::path sandbox_init_path();

/// A command, moved to where sandbox-init runs it.
class InitCall {
 public:
  /// There, the command's folder is `folder`, and its inputs lie in `inputs`.
  InitCall(const Command& command, fs::path folder, fs::path inputs);

  /// What a word of the command becomes.
  std::string moved(const fs::path& word) const;

  /// Runs `start`, which ends with sandbox-init's own name and options, and fetches the outputs.
  /// Throws an Error if sandbox-init failed, as against the command.
  Outcome run(Command start) const;

 private:
  const Command& command_;
  fs::path folder_, inputs_;
};

}  // namespace gpulab::tool
