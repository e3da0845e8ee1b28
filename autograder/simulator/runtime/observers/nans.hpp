// Finds the line that makes a NaN, by having the processor trap there. Only x86-64 can. A NaN is
// reported only if one ends up in global memory, since correct programs make and discard them.
#pragma once

#include <atomic>
#include <vector>

#include "core/findings.hpp"

namespace sim {

struct MadeNans {
  std::atomic<int> traps = 0;
  std::atomic<bool> narrowed = false;  // one was rounded to 16 bits
  std::vector<Place> places;
};

/// While one lives, an invalid operation of this host thread raises SIGFPE.
class NanTrap {
 public:
  NanTrap();
  ~NanTrap();
  NanTrap(const NanTrap&) = delete;
  NanTrap& operator=(const NanTrap&) = delete;

 private:
  unsigned saved_;
};

/// For the signal's handler: notes the place, and lets the thread go on without the trap. Returns
/// false if the trap was the program's own.
bool catch_nan(void* context);

/// Sets the trap again, for a thread that starts.
void set_nan_trap();

/// For the end of a launch.
void report_stored_nans();

}  // namespace sim
