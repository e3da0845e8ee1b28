// A last look for answers in a handout, whatever the files that hold them are called.
#pragma once

#include <map>
#include <string>

#include "grading/course.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

/// The files that hold an answer to any lab of the course, released or not, each with the reason.
/// Skeletons are exempt: what they give away is their author's choice.
std::map<std::string, std::string> find_leaks(const tool::Course& course, const Files& files);

}  // namespace gpulab::handout
