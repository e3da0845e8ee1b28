// The README of a handout.
#pragma once

#include <string>
#include <vector>

#include "grading/lab.hpp"

namespace gpulab::handout {

/// There must be a lab.
std::string front_page(const std::vector<tool::Lab>& labs);

}  // namespace gpulab::handout
