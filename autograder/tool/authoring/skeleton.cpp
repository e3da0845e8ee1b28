#include "authoring/skeleton.hpp"

#include <fmt/format.h>

#include "authoring/markers.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::tool {
namespace {

constexpr std::string_view skeleton_mark = "//|";

/// Keeps the indentation before the mark, and drops the mark and one space.
std::string unmarked(const std::string& line) {
  const std::size_t mark = line.find(skeleton_mark);
  std::string rest = line.substr(mark + skeleton_mark.size());
  if (rest.starts_with('#')) return rest;  // A directive stands at the margin.
  if (rest.starts_with(' ')) rest.erase(0, 1);
  return trim(rest).empty() ? "" : line.substr(0, mark) + rest;
}

}  // namespace

Source load_source(const fs::path& file) {
  const std::optional<std::string> text = decode_text(read_file(file));
  if (!text) throw Error(fmt::format("{} is not a text file", display_path(file)));
  return {file, *text};
}

bool is_skeleton_line(std::string_view line) { return trim(line).starts_with(skeleton_mark); }

std::string without_markup(std::string_view solution) {
  std::string code;
  for (const std::string& line : split_lines(solution)) {
    if (!resembles_marker(line) && !is_skeleton_line(line)) code += line + "\n";
  }
  return code;
}

std::string make_skeleton(const Source& solution) {
  const auto fault = [&](int line, const char* reason) {
    return Error(fmt::format("{}:{}: {}", display_path(solution.path), line, reason));
  };
  std::string skeleton;
  int number = 0;
  int opened_at = 0;
  bool any_region = false;
  for (const std::string& line : split_lines(solution.text)) {
    ++number;
    if (trim(line) == "// BEGIN SOLUTION") {
      if (opened_at != 0) throw fault(number, "BEGIN SOLUTION inside another region");
      opened_at = number;
      any_region = true;
    } else if (trim(line) == "// END SOLUTION") {
      if (opened_at == 0) throw fault(number, "END SOLUTION without a BEGIN SOLUTION");
      opened_at = 0;
    } else if (contains(line, "BEGIN SOLUTION") || contains(line, "END SOLUTION")) {
      throw fault(number, "a marker must be alone on its line, as in `// BEGIN SOLUTION`");
    } else if (is_skeleton_line(line)) {
      if (opened_at == 0) throw fault(number, "a //| line outside a region");
      skeleton += unmarked(line) + "\n";
    } else if (resembles_marker(line)) {
      throw fault(number,
                  "this looks like a mistyped marker. Write `// BEGIN SOLUTION` or "
                  "`// END SOLUTION`, or reword the comment");
    } else if (opened_at != 0 && has_mistyped_bar(line)) {
      throw fault(number, "this looks like a mistyped `//|`. Write that, or reword the comment");
    } else if (opened_at == 0) {
      skeleton += line + "\n";
    }
  }
  if (opened_at != 0) throw fault(opened_at, "BEGIN SOLUTION without an END SOLUTION");
  if (!any_region) throw fault(1, "no `// BEGIN SOLUTION`, so the skeleton would be the answer");
  return skeleton;
}

}  // namespace gpulab::tool
