// Recognises what an author meant as a marker of a solution, however it was typed.
#pragma once

#include <string_view>

namespace gpulab::tool {

/// Whether the line is `// BEGIN SOLUTION` or `// END SOLUTION`, or a near miss of either.
bool resembles_marker(std::string_view line);

/// Whether the line starts with a near miss of `//|`.
bool has_mistyped_bar(std::string_view line);

}  // namespace gpulab::tool
