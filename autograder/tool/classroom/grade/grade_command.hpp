// gpulab grade
#pragma once

#include "classroom/grade/class_grader.hpp"
#include "cli/classroom_commands.hpp"

namespace gpulab::classroom {

using cli::GradeOptions;

/// Returns the exit status, or throws an Error for status 2.
int grade_command(const GradeOptions& options);

}  // namespace gpulab::classroom
