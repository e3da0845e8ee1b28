// What goes into a handout. Everything is left out unless a rule here takes it.
#pragma once

#include <string>
#include <vector>

#include "grading/course.hpp"
#include "handout/assignments.hpp"
#include "handout/files.hpp"
#include "handout/selection.hpp"

namespace gpulab::handout {

/// An instructor's own files for the handout, in the course's root.
inline constexpr const char* extras_folder = "handout-extras";

struct Contents {
  Files files;
  std::vector<std::string> notes;  ///< What the instructor may not expect.
};

/// By the name of a git host: where it looks for a workflow.
inline const std::map<std::string, std::string> workflow_paths = {
    {"github", ".github/workflows/check.yml"}, {"gitlab", ".gitlab-ci.yml"}};

/// `host` is the one whose workflow goes in, if it is in `workflow_paths`.
Contents gather(const tool::Course& course, const Selection& selection,
                const Assignments& assignments = {}, const std::string& host = "");

/// Throws an Error if a handout at `target` would lie among the course's own files.
void refuse_course_folders(const tool::Course& course, const fs::path& target);

/// The sources under `root` from which a student's tool is built, as paths from there.
std::vector<std::string> tool_sources(const fs::path& root);

/// Whether the code includes a file that is called as this one is.
bool includes_file(const std::string& code, const fs::path& file);

/// Whether a path in a lab's folder sounds like something for the staff.
bool sounds_private(std::string path);

/// The names of the files that a student hands in: tasks, then written work.
std::vector<std::string> work_files(const tool::Lab& lab);

}  // namespace gpulab::handout
