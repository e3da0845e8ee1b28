// ThreadSanitizer's reports, as findings.
#pragma once

namespace harness::openmp {

/// Writes a finding for each report that has come since the last call.
void report_races();

}  // namespace harness::openmp
