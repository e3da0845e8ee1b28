// gpulab gradebook
#pragma once

#include <filesystem>
#include <string>

namespace gpulab::classroom {

struct GradebookOptions {
  std::filesystem::path course_file, out;
  std::filesystem::path gradebook;  ///< It may be empty.
  std::string column;
};

/// Returns the exit status, or throws an Error for status 2.
int gradebook_command(const GradebookOptions& options);

}  // namespace gpulab::classroom
