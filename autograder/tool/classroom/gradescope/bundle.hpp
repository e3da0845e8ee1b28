// The layout of a bundle, which Gradescope unpacks to /autograder/source:
//   setup.sh, run_autograder, and a Dockerfile if it is not for Gradescope's own image
//   gpulab/     the tool's sources, with one lab and its solution
//   headers/    the libraries that Ubuntu 22.04 has too old, or not at all
//   private/    bundle.toml, course.toml and hidden/
#pragma once

#include <cstdint>
#include <string>

#include "base/files.hpp"
#include "cli/classroom_commands.hpp"

namespace gpulab::classroom::gradescope {

inline constexpr const char* course_folder = "gpulab";
inline constexpr const char* settings_file = "private/bundle.toml";
inline constexpr const char* course_file = "private/course.toml";

struct Settings {
  std::string lab;
  std::uint32_t seed = 0;  ///< Each submission's own is made from this and from its files.
  int megabytes = 0;
  int seconds = 0;

  static Settings load(const fs::path& file);
  std::string toml() const;
};

/// gpulab export gradescope
int export_bundle(const cli::ExportOptions& options);

/// For setup.sh: builds the lab, and throws an Error unless its solution earns all points here.
int prepare(const fs::path& source);

/// For run_autograder: grades SOURCE/../submission into SOURCE/../results/results.json.
int grade(const fs::path& source);

}  // namespace gpulab::classroom::gradescope
