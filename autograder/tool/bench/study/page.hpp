// A study's report: one file that loads nothing and runs no script.
#pragma once

#include <string>
#include <vector>

#include "bench/study/costs.hpp"
#include "bench/study/figures.hpp"
#include "bench/study/results.hpp"

namespace gpulab::study {

std::string report_page(const Results& results, const Costs& costs,
                        const std::vector<Figure>& figures);

}  // namespace gpulab::study
