// Shows that a long run is making progress: on a terminal, and as an event for the tool.
#pragma once

#include <chrono>

namespace sim {

class Progress {
 public:
  /// Called often during a launch, by one worker.
  void update();
  /// Makes room for the program's own output.
  void clear_line();

 private:
  using Time = std::chrono::steady_clock::time_point;

  Time next_update_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  int updates_ = 0;
  bool is_shown_ = false;
};

}  // namespace sim
