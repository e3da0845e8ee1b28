// Makes a task's skeleton from its solution. docs/lab-format.md describes the markers.
#pragma once

#include <string>

#include "base/files.hpp"
#include "grading/results.hpp"

namespace gpulab::tool {

/// Reads a file of the course's own. Throws an Error if it is missing or not text.
Source load_source(const fs::path& file);

/// Throws an Error, with the line, if the markers are missing, mistyped or do not pair up.
std::string make_skeleton(const Source& solution);

/// The solution as it is shown to readers: without its markers and its `//|` lines.
std::string without_markup(std::string_view solution);

/// Whether a line of a solution is text for the skeleton.
bool is_skeleton_line(std::string_view line);

}  // namespace gpulab::tool
