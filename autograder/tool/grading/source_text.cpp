#include "grading/source_text.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

/// Where the string or character literal that opens at `start` ends.
std::size_t end_of_literal(std::string_view source, std::size_t start) {
  std::size_t i = start + 1;
  while (i < source.size() && source[i] != source[start] && source[i] != '\n') {
    i += source[i] == '\\' ? 2 : 1;
  }
  return i + 1;
}

}  // namespace

std::string without_comments(std::string_view source) {
  std::string code(source);
  for (std::size_t i = 0; i < source.size();) {
    const bool to_line_end = source.substr(i, 2) == "//";
    const bool in_number = i > 0 && std::isdigit(static_cast<unsigned char>(source[i - 1]));
    if (to_line_end || source.substr(i, 2) == "/*") {
      const std::size_t close = source.find(to_line_end ? "\n" : "*/", i + 2);
      const std::size_t end =
          close == std::string_view::npos ? source.size() : close + (to_line_end ? 0 : 2);
      for (; i < end; ++i) {
        if (code[i] != '\n') code[i] = ' ';
      }
    } else if (source[i] == '"' || (source[i] == '\'' && !in_number)) {
      i = end_of_literal(source, i);
    } else {
      ++i;
    }
  }
  return code;
}

int line_of(std::string_view source, std::string_view text) {
  const std::string code = without_comments(source);
  const std::size_t position = code.find(text);
  if (position == std::string::npos) return 0;
  const std::string_view before = source.substr(0, position);
  return 1 + static_cast<int>(std::ranges::count(before, '\n'));
}

int line_including(std::string_view source, const std::string& library) {
  int number = 0;
  for (const std::string& line : split_lines(without_comments(source))) {
    ++number;
    std::string_view rest = trim(line);
    if (!rest.starts_with('#')) continue;
    rest = trim(rest.substr(1));
    if (!rest.starts_with("include")) continue;
    const std::size_t open = rest.find_first_of("<\"");
    if (open != std::string_view::npos && is_header_of(rest.substr(open + 1), library)) {
      return number;
    }
  }
  return 0;
}

bool is_header_of(std::string_view header, const std::string& library) {
  if (header.starts_with("cccl/")) header.remove_prefix(5);
  // Thrust and CUB are folders. cuBLAS and cuSPARSE are families of files, such as cublas_v2.h.
  const bool is_folder = library == "thrust" || library == "cub";
  return header.starts_with(is_folder ? library + "/" : library);
}

}  // namespace gpulab::tool
