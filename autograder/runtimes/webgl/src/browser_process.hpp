// Finding, starting, watching and ending Chromium's processes.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gpulab/webgl/browser.hpp"

namespace gpulab::webgl {

class BrowserProcess {
 public:
  /// `sandboxed` is about Chromium's own sandbox.
  BrowserProcess(const BrowserOptions& options, bool sandboxed);
  ~BrowserProcess();
  BrowserProcess(const BrowserProcess&) = delete;
  BrowserProcess& operator=(const BrowserProcess&) = delete;

  // Both throw BrowserError if the browser has ended.
  void write(const std::string& message);
  /// Waits a tenth of a second at most.
  std::optional<std::string> read();

  /// Of all its processes that are alive.
  double processor_seconds() const;

  /// What it printed, and advice, for a browser that did not start.
  std::string complaint() const;

 private:
  std::string program_;
  std::filesystem::path profile_;
  pid_t child_ = 0;
  int requests_ = -1;
  int answers_ = -1;
  std::string unread_;
};

/// Chromium refuses its own sandbox to root, and cannot make one inside another.
bool may_use_sandbox();

}  // namespace gpulab::webgl
