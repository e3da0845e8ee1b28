// The options of grade, gradebook and export. gpulab-classroom runs these commands, and students
// never have to build it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "cli/command_line.hpp"

namespace gpulab::cli {

struct GradeOptions {
  std::string lab;
  fs::path submissions, out;
  fs::path gradebook, mapping, course_file;  ///< Each may be empty.
  std::string column, device, platform;
  std::optional<std::uint32_t> seed;
  std::string student;  ///< If it is set, the rest of the class stays as it is.
  bool preview = false;
  bool keep_higher = false;
  int jobs = 0;  ///< Zero: as many as there is room for.
  bool no_sandbox = false;
  bool slurm = false;
  Args sbatch;

  void declare(Parser& parser);
};

struct GradebookOptions {
  fs::path course_file, out;
  fs::path gradebook;  ///< It may be empty.
  std::string column;

  void declare(Parser& parser);
};

struct ExportOptions {
  std::string platform;
  std::string lab;
  fs::path out, course_file;  ///< Each may be empty.
  std::string image = "ubuntu-22.04";
  int megabytes = 768;
  int minutes = 10;
  std::optional<std::uint32_t> seed;

  void declare(Parser& parser);
};

}  // namespace gpulab::cli
