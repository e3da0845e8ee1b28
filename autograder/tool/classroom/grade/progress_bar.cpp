#include "classroom/grade/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace gpulab::classroom {

ProgressBar::ProgressBar(std::size_t total)
    : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {
  if (on_terminal_) draw();
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::advance() {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (on_terminal_) {
    draw();
  } else if (10 * done_ / total_ > 10 * (done_ - 1) / total_) {
    fmt::print(stderr, "gpulab: graded {} of {}\n", done_, total_);
  }
}

void ProgressBar::draw() const {
  std::string left;
  if (done_ > 0) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
    const auto seconds = static_cast<long>(spent.count() * (total_ - done_) / done_);
    left = fmt::format(", about {}:{:02} left", seconds / 60, seconds % 60);
  }
  fmt::print(stderr, "\r\033[Kgpulab: grading [{:<20}] {} of {}{}",
             std::string(20 * done_ / total_, '#'), done_, total_, left);
}

}  // namespace gpulab::classroom
