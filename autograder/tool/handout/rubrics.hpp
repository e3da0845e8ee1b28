// A rubric says what a right answer holds, so it is for the staff alone.
#pragma once

#include <string>

namespace gpulab::handout {

/// The text of a lab.toml, with every `rubric` empty.
std::string without_rubrics(std::string toml);

}  // namespace gpulab::handout
