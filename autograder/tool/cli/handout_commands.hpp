// Keeps the staff's commands out of a handout, which lacks what they need.
#pragma once

#include <filesystem>
#include <string>

namespace gpulab::cli {

/// The file at the root of a handout, and of a student's copy of one.
inline constexpr const char* manifest_name = "handout.toml";

/// Throws an Error if `root` is a handout.
void require_whole_course(const std::filesystem::path& root, const std::string& command);

}  // namespace gpulab::cli
