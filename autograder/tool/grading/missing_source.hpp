// Finds the source file that was left out of a program which does not link.
#pragma once

#include <string>
#include <vector>

#include "grading/results.hpp"

namespace gpulab::tool {

/// Rewords the failure of a program in which nothing defines `symbol`. It looks in the folders of
/// the program's `files` for others that do.
void name_missing_source(const std::vector<std::string>& files, const std::string& symbol,
                         Failure& failure);

}  // namespace gpulab::tool
