// gpulab study: the same kernels on every platform, and a report that compares them.
#pragma once

#include <string>
#include <vector>

#include "bench/bench_command.hpp"

namespace gpulab::study {

struct StudyOptions {
  benchmarking::BenchOptions bench = {};  ///< Its lab may be empty if only one has a study.
  std::vector<std::string> platforms = {}, kernels = {};  ///< None: all.
  int max_side = 0;                                       ///< Zero: the study's own.
  std::string costs = {};                                 ///< Empty: the study's costs.toml.
  std::string out = "study-report";
  bool add = false;     ///< Keeps what `out` has for other platforms and kernels.
  bool redraw = false;  ///< Measures nothing.
};

/// Returns 1 if some code was wrong, crashed or did not compile, and otherwise 0: an absent
/// platform or an unfinished task is no failure. Throws an Error for bad input, or if nothing could
/// run.
int study_command(const StudyOptions& options, const benchmarking::BenchMachine& machine);

}  // namespace gpulab::study
