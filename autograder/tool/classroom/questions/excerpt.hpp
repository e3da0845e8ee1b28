// The part of a task's file that a student needs in order to answer.
#pragma once

#include <optional>
#include <string>

#include "classroom/questions/question.hpp"

namespace gpulab::classroom {

/// All of its code. Comments are left out, since they may give an answer away.
Excerpt code_of(const std::string& source);

/// Less the functions, structs and constants that have no part in running this kernel.
Excerpt kernel_excerpt(const Excerpt& code, const std::string& kernel);

/// Whether the code defines a kernel of this name. It may have template arguments.
bool has_kernel(const Excerpt& code, const std::string& kernel);

/// The line without its barrier. Nothing unless it has exactly one, which is a whole statement.
std::optional<std::string> without_barrier(const std::string& line);

}  // namespace gpulab::classroom
