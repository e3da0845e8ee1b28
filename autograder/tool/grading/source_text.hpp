// Looks for things in a student's source, outside its comments.
#pragma once

#include <string>
#include <string_view>

namespace gpulab::tool {

/// The source with its comments blanked out; lines keep their numbers.
std::string without_comments(std::string_view source);

/// The first line on which `text` stands outside comments, or 0.
int line_of(std::string_view source, std::string_view text);

/// The first line that includes a header of a library ("thrust", "cub", "cublas", ...), or 0.
int line_including(std::string_view source, const std::string& library);

/// Whether a header, named as in an #include, belongs to a library.
bool is_header_of(std::string_view header, const std::string& library);

}  // namespace gpulab::tool
