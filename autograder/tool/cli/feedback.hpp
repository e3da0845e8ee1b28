// Results as text for a terminal.
#pragma once

#include <string>

#include "base/files.hpp"
#include "cli/terminal.hpp"
#include "grading/assignment.hpp"
#include "grading/results.hpp"

namespace gpulab::cli {

struct FeedbackSettings {
  Style style = {};
  fs::path course_root = {};
  std::string rerun = {};  ///< The check command, without its task and seed.
};

std::string check_feedback(const tool::CheckResult& result, const FeedbackSettings& settings);

/// The deadline and the speed points, as one line. Empty if there are neither.
std::string assignment_note(const tool::Assignment& assignment);

/// The findings and the failure, if there are any.
std::string run_feedback(const tool::RunResult& result, const Style& style);

/// A path from the course's root, perhaps with an anchor, as seen from the working directory.
std::string display_link(const fs::path& course_root, const std::string& link);

/// Where `check` saves the files that a task's failed test left.
fs::path attachment_folder(const tool::CheckResult& check, const tool::TaskResult& task);

}  // namespace gpulab::cli
