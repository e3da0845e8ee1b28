// For root, where no sandbox starts: runs a command as a user whom nothing belongs to. The warden's
// limits and its filter of system calls hold as in a sandbox. Only permissions keep files from it.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

#include "grading/process.hpp"

namespace gpulab::classroom::gradescope {

class Stranger {
 public:
  /// Throws an Error if that user can read one of the secrets, or cannot run the tools.
  explicit Stranger(const std::vector<std::filesystem::path>& secrets);

  /// As Sandbox::run(), but for one command at a time.
  grading::Outcome run(const grading::Command& command) const;

 private:
  void clear_away() const;

  uid_t user_;
};

}  // namespace gpulab::classroom::gradescope
