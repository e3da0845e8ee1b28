// The options of `grade` that decide marks. A results folder keeps them from one run to the next.
#pragma once

#include "classroom/commands.hpp"

namespace gpulab::classroom {

/// Fills in those that were left out from `kept`, and prints which. A file called `none` is
/// dropped. Throws an Error if a kept file is gone.
GradeOptions with_kept_options(GradeOptions options,
                               const std::map<std::string, std::string>& kept);

std::map<std::string, std::string> options_to_keep(const GradeOptions& options,
                                                   const ResultsFolder& results);

}  // namespace gpulab::classroom
