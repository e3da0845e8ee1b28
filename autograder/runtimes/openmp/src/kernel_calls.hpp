// System calls, made directly. ThreadSanitizer watches the C library's functions for them, and
// would take the harness's waiting and waking for something that orders the task's threads.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <csignal>
#include <ctime>

// The C library's own. ThreadSanitizer replaces sigaction() with one that holds a signal back until
// the thread next calls a library, which an endless loop never does.
extern "C" int __sigaction(int number, const struct sigaction* action, struct sigaction* old);

namespace harness::openmp {

inline int thread_id() {
  thread_local const int id = static_cast<int>(syscall(SYS_gettid));
  return id;
}

inline void nap(long microseconds) {
  const timespec length = {0, microseconds * 1000};
  syscall(SYS_nanosleep, &length, nullptr);
}

class Bell {
 public:
  int rings() const { return rings_; }

  void ring() {
    ++rings_;
    syscall(SYS_futex, &rings_, FUTEX_WAKE_PRIVATE, INT_MAX);
  }

  /// Sleeps until there have been more rings than `heard`, or for `microseconds`.
  void wait(int heard, long microseconds) {
    const timespec length = {0, microseconds * 1000};
    syscall(SYS_futex, &rings_, FUTEX_WAIT_PRIVATE, heard, &length);
  }

 private:
  std::atomic<int> rings_ = 0;
};

/// Holds a lock for a scope. A thread that waits for it stays awake, and so is not taken for idle.
class SpinGuard {
 public:
  explicit SpinGuard(std::atomic<bool>& taken) : taken_(taken) {
    while (taken_.exchange(true)) syscall(SYS_sched_yield);
  }
  ~SpinGuard() { taken_ = false; }
  SpinGuard(const SpinGuard&) = delete;
  SpinGuard& operator=(const SpinGuard&) = delete;

 private:
  std::atomic<bool>& taken_;
};

}  // namespace harness::openmp
