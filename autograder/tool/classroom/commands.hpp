// gpulab grade and gpulab gradebook. Each returns the exit status, or throws an Error for status 2.
#pragma once

#include "classroom/grade/class_grader.hpp"
#include "cli/classroom_commands.hpp"

namespace gpulab::classroom {

using cli::GradebookOptions;
using cli::GradeOptions;

int grade_command(const GradeOptions& options);
int gradebook_command(const GradebookOptions& options);

}  // namespace gpulab::classroom
