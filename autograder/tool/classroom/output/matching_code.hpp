// The part of class.html that lists code which is a solution's, or another student's.
#pragma once

#include "classroom/grade/results_folder.hpp"
#include "classroom/marks/score_adjustments.hpp"
#include "reports/html.hpp"

namespace gpulab::classroom {

/// Compares the files that were graded. It takes time in proportion to their total size.
reports::Html matching_code(const tool::Lab& lab, const Settled& settled,
                            const ResultsFolder& results);

}  // namespace gpulab::classroom
