// Progress on standard error: a bar on a terminal, or else a line for every tenth.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>

namespace gpulab::classroom {

class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// May be called from several threads.
  void advance();

 private:
  void draw() const;

  std::size_t total_;
  std::size_t done_ = 0;
  bool on_terminal_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
};

}  // namespace gpulab::classroom
