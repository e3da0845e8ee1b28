// Where a course keeps its labs and solutions.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"

namespace gpulab::tool {

/// Where a copy of the course keeps what commands remember and set aside.
inline constexpr const char* state_folder = ".gpulab";

struct Course {
  fs::path root;  ///< Holds labs/, solutions/ and lectures/.

  /// Every lab's folder, in order.
  std::vector<fs::path> lab_folders() const;

  /// The labs that "3", "03", "reductions", "03-reductions" or a path to a folder can mean.
  std::vector<std::string> labs_called(const std::string& name) const;

  /// Loads the one lab that is called so, as it is assigned. Throws an Error that lists the labs if
  /// there is none.
  Lab find_lab(const std::string& name) const;

  /// Of labs that share a number or a short name, those that it can mean. See Lab::gives_way.
  std::vector<std::string> labs_meant(std::vector<std::string> labs) const;

  /// Throws an Error if this copy of the course has no solution for the lab.
  fs::path solution_folder(const Lab& lab) const;

  /// The folder of task files that --solution or --from DIR selects; by default, the lab's own.
  fs::path work_folder(const Lab& lab, bool solution, const std::string& from) const;

  /// An unused folder for files that a command replaces. Unlike build/, it is never thrown away.
  fs::path backup_folder() const;
};

/// The course that this tool was built in, or the one that GPULAB_COURSE_DIR names.
Course current_course();

}  // namespace gpulab::tool
