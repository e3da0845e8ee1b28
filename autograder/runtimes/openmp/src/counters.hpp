// Counting what the task's code does. The linker routes its calls of ThreadSanitizer and of
// OpenMP's locks through here: CMakeLists.txt has the list.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace harness::openmp {

enum Counter { atomics, locks, contended_stores, serial_loads, counter_count };

inline constexpr const char* counter_names[counter_count] = {"atomics", "locks", "contended_stores",
                                                             "serial_loads"};

/// One instruction's counts.
struct Site {
  std::atomic<std::uintptr_t> return_address;  // 0 if the entry is unused
  std::atomic<std::uint64_t> counts[counter_count];
};

/// Unless `watched`, nothing is counted, and the sanitizer hears of no load or store.
void start_counters(bool watched);
std::span<const Site> stop_counters();

}  // namespace harness::openmp
