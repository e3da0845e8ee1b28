#include "handout/rubrics.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace gpulab::handout {
namespace {

/// Just past the string that starts at `begin`, in any of TOML's four forms.
std::size_t end_of_string(const std::string& toml, std::size_t begin) {
  const char quote = toml[begin];
  const std::string closing(toml.compare(begin, 3, std::string(3, quote)) == 0 ? 3 : 1, quote);
  std::size_t at = begin + closing.size();
  while (at < toml.size() && toml.compare(at, closing.size(), closing) != 0) {
    at += quote == '"' && toml[at] == '\\' ? 2 : 1;
  }
  return std::min(toml.find_first_not_of(quote, at), toml.size());
}

bool ends_with_rubric_key(std::string_view before) {
  before = tool::trim(before);
  if (!before.ends_with('=')) return false;
  return before.substr(0, before.find_last_not_of("= \t\"'") + 1).ends_with("rubric");
}

}  // namespace

std::string without_rubrics(std::string toml) {
  for (std::size_t at = 0; (at = toml.find_first_of("#\"'", at)) != toml.npos;) {
    if (toml[at] == '#') {
      at = toml.find('\n', at);
      continue;
    }
    if (ends_with_rubric_key(std::string_view(toml).substr(0, at))) {
      toml.replace(at, end_of_string(toml, at) - at, "\"\"");
    }
    at = end_of_string(toml, at);
  }
  return toml;
}

}  // namespace gpulab::handout
