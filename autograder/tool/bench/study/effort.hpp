// Programming effort, as lines that are neither blank nor only a comment.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "bench/study/manifest.hpp"

namespace gpulab::study {

/// By section: a kernel's name, or `host`.
using LineCounts = std::map<std::string, int>;

inline constexpr const char* host_section = "host";

/// A line `// == NAME` begins the section NAME. The text begins in `section`.
void count_lines(std::string_view source, std::string section, LineCounts& counts);

/// Of the platform's `counted` files.
LineCounts count_lines(const Manifest& manifest, const Recipe& recipe);

/// Of a whole file. Zero if it is missing, or is not text.
int count_lines(const fs::path& file);

}  // namespace gpulab::study
