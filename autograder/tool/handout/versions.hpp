// A lab's `version` says which tests a student had, so it must rise whenever scores could change.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

/// Throws an Error if one of the labs could score otherwise with `files` than in the earlier
/// handout in `folder`, and has no higher version. `name` is what the user calls that handout.
void require_new_versions(const std::vector<tool::Lab>& labs, const Files& files,
                          const fs::path& folder, const std::string& name);

}  // namespace gpulab::handout
