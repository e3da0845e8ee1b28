// Runs a command in bubblewrap, as an unprivileged user. It sees the system's programs and copies
// of the course's tools, and can write to no disk.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "toolchain/runtime.hpp"

namespace gpulab::tool {

class Sandbox {
 public:
  using Runtimes = std::vector<std::shared_ptr<const Runtime>>;

  /// `scratch` is an empty folder, which must outlive the sandbox and hold every command's folder.
  /// `secrets` stay out of sight even if they lie among the system's files. The tools are those of
  /// `runtimes`. Throws an Error that says why, if no sandbox can start here.
  Sandbox(const fs::path& scratch, const std::vector<fs::path>& secrets, const Runtimes& runtimes);

  /// As run_process(). Throws an Error if the sandbox failed, as against the command.
  Outcome run(const Command& command) const;

 private:
  void show_system(const std::vector<fs::path>& secrets);
  void copy_tools(const Runtimes& runtimes) const;
  void show_tools();
  fs::path readable_copy(const fs::path& input) const;

  fs::path scratch_;
  std::vector<std::string> start_;  ///< What every command line starts with.
  mutable std::mutex mutex_;
  mutable std::set<fs::path> copied_;
};

/// Whether `path` is `folder` or lies under it. Both are absolute and normal.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace gpulab::tool
