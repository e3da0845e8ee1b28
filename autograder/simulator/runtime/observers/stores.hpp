// The compiler's hook runs before a store and does not give its value. Checks that need the value
// wait here until the thread's next store or pause, by when it is in memory.
#pragma once

#include "observers/races.hpp"

namespace sim {

struct PendingStore {
  CheckedAccess checked;
  Record earlier;  // none for a check of taint
  std::uint64_t value_before;
};

/// A race, unless the store leaves the cell's value as it is.
void suspect_race(const CheckedAccess& cell, Record earlier);

/// A store by a thread that may hold an absent lane's value.
void suspect_taint(const CheckedAccess& checked);

void settle_stores(Thread& thread);

}  // namespace sim
