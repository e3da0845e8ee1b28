// Marks from a sheet, such as an exam's, for each student on a roster.
#pragma once

#include "classroom/marks/term_marks.hpp"

namespace gpulab::classroom {

/// A student who is not `left_out`, and has no mark, is an obstacle: it may not be entered yet.
LabMarks read_outside_marks(const Outside& outside, const Roster& roster,
                            const std::set<std::size_t>& left_out,
                            const std::vector<std::string>& withdrawn);

}  // namespace gpulab::classroom
