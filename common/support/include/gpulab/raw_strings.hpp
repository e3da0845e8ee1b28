// The raw strings of a C++ file, which is where programs keep their kernels and shaders.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace gpulab {

struct RawString {
  std::string text;
  int line;  // on which it starts
};

inline int line_at(const std::string& text, std::size_t position) {
  return 1 + static_cast<int>(std::count(text.data(), text.data() + position, '\n'));
}

/// In the order in which they stand.
inline std::vector<RawString> raw_strings(const std::string& file) {
  constexpr std::size_t none = std::string::npos;
  constexpr std::size_t longest_delimiter = 16;
  std::vector<RawString> strings;
  for (std::size_t at = file.find("R\""); at != none; at = file.find("R\"", at + 1)) {
    const std::size_t open = file.find_first_of("( \n\"", at + 2);
    if (open == none || file[open] != '(' || open - at - 2 > longest_delimiter) continue;
    const std::size_t close = file.find(')' + file.substr(at + 2, open - at - 2) + '"', open);
    if (close == none) continue;
    strings.push_back({file.substr(open + 1, close - open - 1), line_at(file, open)});
  }
  return strings;
}

}  // namespace gpulab
