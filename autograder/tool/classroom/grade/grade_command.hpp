// gpulab grade
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "classroom/grade/class_grader.hpp"
#include "classroom/import/platforms.hpp"

namespace gpulab::classroom {

struct GradeOptions {
  std::string lab;
  std::filesystem::path submissions, out;
  std::filesystem::path gradebook, mapping, course_file;  ///< Each may be empty.
  std::string column, device;
  std::optional<Platform> platform;
  std::optional<std::uint32_t> seed;
  GraderOptions marking;
  std::string student;  ///< If it is set, the rest of the class stays as it is.
  bool preview = false;
  bool keep_higher = false;
};

/// Returns the exit status, or throws an Error for status 2.
int grade_command(const GradeOptions& options);

}  // namespace gpulab::classroom
