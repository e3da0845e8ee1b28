// Tells a program that waits for ever from one that a busy machine keeps waiting.
#pragma once

#include <sys/types.h>

namespace gpulab::tool {

/// Counts only the time in which every thread of a process group sleeps. A thread that runs, is
/// ready to run, waits for a disk or has been suspended stops the clock.
class WaitingClock {
 public:
  explicit WaitingClock(pid_t group) : group_(group) {}

  /// It samples the threads' states, so call it often, with the wall time since the start.
  double seconds(double elapsed);

 private:
  pid_t group_;
  double last_sample_ = 0;
  double asleep_ = 0;
};

}  // namespace gpulab::tool
