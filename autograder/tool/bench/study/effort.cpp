#include "bench/study/effort.hpp"

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/source_text.hpp"

namespace gpulab::study {
namespace {

std::string text_of(const fs::path& file) {
  if (!is_regular_file(file)) return "";
  return tool::decode_text(tool::read_file(file)).value_or("");
}

}  // namespace

void count_lines(std::string_view source, std::string section, LineCounts& counts) {
  constexpr std::string_view marker = "// == ";
  const Args lines = tool::split_lines(source);
  const Args code = tool::split_lines(tool::without_comments(source));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].starts_with(marker)) section = tool::trim(lines[i].substr(marker.size()));
    if (!tool::trim(code.at(i)).empty()) ++counts[section];
  }
}

LineCounts count_lines(const Manifest& manifest, const Recipe& recipe) {
  LineCounts counts;
  for (const std::string& entry : recipe.counted) {
    const std::size_t equals = entry.find('=');
    count_lines(text_of(manifest.folder / entry.substr(0, equals)),
                equals == entry.npos ? host_section : entry.substr(equals + 1), counts);
  }
  return counts;
}

int count_lines(const fs::path& file) {
  LineCounts counts;
  count_lines(text_of(file), host_section, counts);
  int total = 0;
  for (const auto& [section, lines] : counts) total += lines;
  return total;
}

}  // namespace gpulab::study
