// Finding out that no thread will do anything until the virtual clock moves on. It asks the kernel,
// so it holds whatever the threads wait for: a barrier, a lock, a task or each other.
#pragma once

#include <atomic>

namespace harness::openmp {

inline constexpr const char* thread_folder = "/proc/self/task";

/// Call it once, before any of the others.
void prepare_for_spinners();

/// Says that the calling thread is not spinning, whatever it did before.
void note_progress();

/// Marks the calling thread as waiting for the clock, or as no longer doing so.
void set_waiting_for_clock(bool waiting);

/// Returns true once every other thread waits for the clock, sleeps or spins, and false as soon as
/// `changes` differs from `seen`.
bool wait_until_others_idle(const std::atomic<long>& changes, long seen);

}  // namespace harness::openmp
