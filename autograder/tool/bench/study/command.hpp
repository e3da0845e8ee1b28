// gpulab study: the same kernels on every platform, and a report that compares them.
#pragma once

#include "bench/bench_command.hpp"

namespace gpulab::study {

using cli::StudyOptions;

/// Returns 1 if some code was wrong, crashed or did not compile, and otherwise 0: an absent
/// platform or an unfinished task is no failure. Throws an Error for bad input, or if nothing could
/// run.
int study_command(const StudyOptions& options, const benchmarking::BenchMachine& machine);

}  // namespace gpulab::study
