// The options of the commands that move labs between instructors and students. gpulab-handout runs
// these commands.
#pragma once

#include <string>

#include "base/files.hpp"
#include "cli/command_line.hpp"

namespace gpulab::cli {

struct InitOptions {
  std::string folder;

  void declare(Parser& parser);
};

struct PackOptions {
  std::string lab;
  Args author_ids;  ///< None: as last time for this lab.
  std::string out;
  bool no_check = false;

  void declare(Parser& parser);
};

struct UpdateOptions {
  std::string source;  ///< Empty: this handout if `into` is set, or else as last time.
  std::string into;    ///< Empty: the current course.
  bool dry_run = false;
  bool force = false;

  void declare(Parser& parser);
};

struct ReleaseOptions {
  std::string target;       ///< A folder, or a name that ends in .zip.
  Args labs;                ///< Names and ranges. None: as last time, or else "all".
  Args allowed;             ///< Files to hand out though they look like answers.
  std::string course_file;  ///< Or "none", to go without the one that an earlier handout had.
  std::string ci;           ///< "github", "gitlab" or "none". Empty: as last time.
  bool force = false;

  bool has_course() const { return !course_file.empty() && course_file != "none"; }
  void declare(Parser& parser);
};

struct NewLabOptions {
  std::string name;
  std::string from;  ///< The lab to copy. Empty: the scaffold.
  std::string title;
  std::string task;  ///< The name of the scaffold's task. Empty: its own.

  void declare(Parser& parser);
};

/// The file at the root of a handout, and of a student's copy of one.
inline constexpr const char* manifest_name = "handout.toml";

/// Throws an Error if `root` is a handout, which lacks what the staff's commands need.
void require_whole_course(const fs::path& root, const std::string& command);

}  // namespace gpulab::cli
