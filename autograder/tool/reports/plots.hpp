// Plots, as SVG files.
#pragma once

#include <string>

#include "reports/bench_results.hpp"

namespace gpulab::reports {

/// A panel for each case, in which every task is a bar that climbs toward the baseline.
std::string ladder_plot(const LabBench& bench);

/// A panel for each sweep: time against size on logarithmic axes, with a ring where each series
/// starts to beat the baseline.
std::string sweep_plot(const LabBench& bench);

/// A point that its axes cannot show is left out.
std::string line_plot(const std::string& subtitle, const LinePlot& plot);

}  // namespace gpulab::reports
