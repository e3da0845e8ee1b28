// Takes passages out of a Markdown page.
#pragma once

#include <string>
#include <vector>

namespace gpulab::handout {

/// The page without each table row, list item or sentence that has one of the phrases outside code,
/// and without each section that has one in its heading.
std::string without_passages(std::string text, const std::vector<std::string>& phrases);

}  // namespace gpulab::handout
