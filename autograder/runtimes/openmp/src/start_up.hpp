// Starting ThreadSanitizer and the OpenMP library in the same way on every machine.
#pragma once

namespace harness::openmp {

/// The pass that looks for no races, and runs only the cases that name it.
inline constexpr const char* optimised_pass = "optimised";

/// Gives up unless races can be told from right code. Until this call, a failure of the sanitizer
/// is the machine's fault.
void require_race_detector();

}  // namespace harness::openmp
