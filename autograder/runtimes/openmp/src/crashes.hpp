// Naming the line of a crash.
#pragma once

namespace harness::openmp {

/// From now on a fatal signal leaves the races so far, which may be its cause, and the
/// line that the task had reached.
void watch_for_crashes();

}  // namespace harness::openmp
