// A study's figures for spreadsheets, scripts and the terminal.
#pragma once

#include <string>

#include "bench/study/costs.hpp"
#include "bench/study/results.hpp"

namespace gpulab::study {

/// A line for each platform, kernel and size, and one for each pair that has no times.
std::string measurements_csv(const Results& results, const Costs& costs);

std::string ceilings_csv(const Results& results);
std::string lines_csv(const Results& results);

/// As `bench --json` writes it: kernel times against the first platform's. Estimates are left out.
std::string as_bench_json(const Results& results);

/// The devices, the speeds at the largest size, and what is absent.
std::string summary(const Results& results, const Costs& costs, bool colour);

}  // namespace gpulab::study
