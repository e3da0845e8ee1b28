// Finds answers that an instructor has typed into the files of a lab's written work.
#pragma once

#include <map>
#include <string>

#include "grading/course.hpp"
#include "handout/files.hpp"
#include "handout/manifest.hpp"

namespace gpulab::handout {

/// Where a course keeps that file as students get it. An empty one means that they create it.
fs::path blank_copy(const tool::Course& course, const tool::Lab& lab, const tool::Written& written);

/// The lab's written work in `files` that differs from its blank copy, each with the reason.
/// Without such a copy, it is compared with the earlier handout, or else with git's last commit.
std::map<std::string, std::string> find_filled_in(const tool::Course& course, const tool::Lab& lab,
                                                  const Files& files, const Manifest& earlier);

}  // namespace gpulab::handout
