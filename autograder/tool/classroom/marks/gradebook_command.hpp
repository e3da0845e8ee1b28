// gpulab gradebook
#pragma once

#include "cli/classroom_commands.hpp"

namespace gpulab::classroom {

using cli::GradebookOptions;

/// Returns the exit status, or throws an Error for status 2.
int gradebook_command(const GradebookOptions& options);

}  // namespace gpulab::classroom
