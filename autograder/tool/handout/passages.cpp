#include "handout/passages.hpp"

#include <cctype>

#include "base/text.hpp"
#include "handout/links.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

struct Passage {
  std::size_t begin = 0, end = 0;
};

/// The offset of the line after the one that holds `at`. `prose` ends with a line end.
std::size_t next_line(const std::string& prose, std::size_t at) { return prose.find('\n', at) + 1; }

std::string_view line_from(const std::string& prose, std::size_t begin) {
  return trim(std::string_view(prose).substr(begin, next_line(prose, begin) - begin));
}

bool starts_item(std::string_view line) {
  const std::size_t digits = line.find_first_not_of("0123456789");
  return line.starts_with("- ") || line.starts_with("* ") ||
         (digits != 0 && digits != line.npos && line.substr(digits).starts_with(". "));
}

/// The row, heading, list item or paragraph that starts at `begin`.
Passage block_from(const std::string& prose, std::size_t begin) {
  const auto stands_alone = [](std::string_view line) {
    return line.empty() || line.starts_with('|') || line.starts_with('#');
  };
  std::size_t end = next_line(prose, begin);
  if (stands_alone(line_from(prose, begin))) return {begin, end};
  while (end < prose.size() && !stands_alone(line_from(prose, end)) &&
         !starts_item(line_from(prose, end))) {
    end = next_line(prose, end);
  }
  return {begin, end};
}

Passage passage_around(const std::string& prose, std::size_t at) {
  Passage block = block_from(prose, 0);
  while (block.end <= at) block = block_from(prose, block.end);
  const std::string_view first = line_from(prose, block.begin);
  if (first.starts_with('|') || starts_item(first)) return block;
  if (first.starts_with('#')) {
    const auto ends_section = [&](std::string_view line) {
      return line.starts_with('#') && line.find(' ') <= first.find(' ');
    };
    while (block.end < prose.size() && !ends_section(line_from(prose, block.end))) {
      block.end = next_line(prose, block.end);
    }
    return block;
  }
  int brackets = 0;  // A full stop in a link's text ends no sentence.
  for (std::size_t i = block.begin; i + 2 < block.end; ++i) {
    brackets += (prose[i] == '[') - (prose[i] == ']');
    if (brackets > 0 || prose[i] != '.' || std::isspace(prose[i + 1] & 0xff) == 0) continue;
    if (i >= at) return {block.begin, i + 2};
    block.begin = i + 2;
  }
  return {block.begin, block.end - 1};
}

/// Where the phrase is not part of a longer name.
std::size_t find_phrase(const std::string& prose, const std::string& phrase) {
  const auto is_in_name = [&](std::size_t at) {
    return at < prose.size() && (std::isalnum(prose[at] & 0xff) != 0 || prose[at] == '-');
  };
  std::size_t at = prose.find(phrase);
  while (at != prose.npos && (is_in_name(at - 1) || is_in_name(at + phrase.size()))) {
    at = prose.find(phrase, at + 1);
  }
  return at;
}

}  // namespace

std::string without_passages(std::string text, const std::vector<std::string>& phrases) {
  for (const std::string& phrase : phrases) {
    while (contains(text, phrase)) {
      const std::string prose = prose_of(text);
      const std::size_t at = find_phrase(prose, phrase);
      if (at == prose.npos) break;
      const auto [begin, end] = passage_around(prose, at);
      text.erase(begin, end - begin);
    }
  }
  return text;
}

}  // namespace gpulab::handout
