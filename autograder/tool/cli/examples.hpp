// The examples at the end of each --help.
#pragma once

#include <string>

namespace gpulab::cli {

/// The section for a command, or for the tool itself if `command` is empty.
std::string examples_of(const std::string& command);

}  // namespace gpulab::cli
