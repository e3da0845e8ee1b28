// Characters that code picks up when it is copied from a PDF, a slide or a web page.
#pragma once

#include <string>

#include "grading/results.hpp"

namespace gpulab::tool {

/// Makes no-break and other spaces plain, and drops those without width. Comments and strings stay
/// as they are, but for a kernel or a shader in a raw string. The path's extension says the
/// language.
std::string with_plain_spaces(const Source& source);

/// If code that does not compile has a curly quote, a dash or a ligature, the failure names that.
void name_pasted_character(const Source& source, Failure& failure);

}  // namespace gpulab::tool
