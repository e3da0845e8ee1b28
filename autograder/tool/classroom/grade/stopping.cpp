#include "classroom/grade/stopping.hpp"

#include <atomic>
#include <csignal>

namespace gpulab::classroom {
namespace {

std::atomic<int> stop_signal = 0;

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int caught) { stop_signal = caught; });
  }
}

bool is_stopping() { return stop_signal != 0; }

void stop_if_asked() {
  if (is_stopping()) throw Interrupted{stop_signal};
}

}  // namespace gpulab::classroom
