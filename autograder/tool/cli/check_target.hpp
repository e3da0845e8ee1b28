// Which lab and tasks the words after `check` mean. The first is a lab, unless it is a task of the
// lab whose folder the user is in, or the path of a task's file.
#pragma once

#include "cli/commands.hpp"
#include "grading/course.hpp"

namespace gpulab::cli {

tool::Lab lab_to_check(const tool::Course& course, const CheckOptions& options);

/// `folder` is where their files will be taken from.
std::vector<tool::Task> tasks_to_check(const tool::Course& course, const tool::Lab& lab,
                                       const fs::path& folder, const CheckOptions& options);

}  // namespace gpulab::cli
