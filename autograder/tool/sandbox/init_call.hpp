// The grader's side of warden/protocol.hpp.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/process.hpp"

namespace gpulab::classroom {

std::filesystem::path warden_path();

/// A command, moved to where the warden runs it.
class WardenCall {
 public:
  /// There, the command's folder is `folder`, and its inputs lie in `inputs`.
  WardenCall(const grading::Command& command, std::filesystem::path folder,
             std::filesystem::path inputs);

  /// What a word of the command becomes.
  std::string moved(const std::filesystem::path& word) const;

  /// Runs `start`, which ends with the warden's own name and options, and fetches the outputs.
  /// Throws an Error if the warden failed, as against the command.
  grading::Outcome run(grading::Command start) const;

 private:
  const grading::Command& command_;
  std::filesystem::path folder_, inputs_;
};

}  // namespace gpulab::classroom
