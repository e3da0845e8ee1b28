// Makes a handout's labs follow the course file: their tasks, points and deadlines.
#pragma once

#include <map>
#include <string>

#include "grading/assignment.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

/// By the lab's name, for the labs that the course file lists.
using Assignments = std::map<std::string, tool::Assignment>;

/// `files` hold the whole lab. Takes out the tasks that are not assigned, apart from skeletons that
/// its viewer or benchmark needs. Says in the lab's README how the assignment differs from it.
void assign(const tool::Lab& lab, const tool::Assignment& assignment, Files& files);

}  // namespace gpulab::handout
