// For root, where no sandbox starts: runs a command as a user whom nothing belongs to.
// sandbox-init's limits and its filter of system calls hold as in a sandbox. Only permissions keep
// files from it.
#pragma once

#include <sys/types.h>

#include <vector>

#include "base/process.hpp"

namespace gpulab::classroom::gradescope {

class TemporaryUser {
 public:
  /// Throws an Error if that user can read one of the secrets, or cannot run the tools.
  explicit TemporaryUser(const std::vector<fs::path>& secrets);

  /// As Sandbox::run(), but for one command at a time.
  tool::Outcome run(const tool::Command& command) const;

 private:
  void clear_away() const;

  uid_t user_;
};

}  // namespace gpulab::classroom::gradescope
