#include "authoring/markers.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

/// A typo adds, drops or changes a letter, or swaps two.
bool is_within_typos(std::string_view a, std::string_view b, int typos) {
  while (!a.empty() && !b.empty() && a[0] == b[0]) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return static_cast<int>(a.size() + b.size()) <= typos;
  if (typos == 0) return false;
  const auto skip = [&](int of_a, int of_b) {
    return is_within_typos(a.substr(of_a), b.substr(of_b), typos - 1);
  };
  return skip(1, 0) || skip(0, 1) || skip(1, 1) ||
         (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0] && skip(2, 2));
}

/// The line's comment in any language, without a label such as ": the kernel".
std::string_view comment_words(std::string_view line) {
  const std::size_t comment = std::min(line.find("//"), line.find("/*"));
  if (comment != line.npos) {
    line.remove_prefix(comment);
  } else if (line.find_first_of(";,.(=\"") != line.npos) {
    return {};  // Code.
  }
  while (!line.empty() && std::isalpha(line[0] & 0xff) == 0) line.remove_prefix(1);
  return line.substr(0, std::min(line.find_first_of(":("), line.find(" - ")));
}

/// In lower case and run together, without the words that make no difference.
std::string telling_letters(std::string_view text) {
  std::string letters;
  std::string word;
  for (const char c : std::string(text) + ' ') {
    if (std::isalpha(c & 0xff) != 0) {
      word += static_cast<char>(std::tolower(c & 0xff));
      continue;
    }
    if (!contains({"of", "the", "here", "reference", "pragma", "ifdef"}, word)) letters += word;
    word.clear();
  }
  return letters;
}

}  // namespace

bool resembles_marker(std::string_view line) {
  const std::string_view words = comment_words(line);
  const std::string letters = telling_letters(words);
  const bool in_capitals =
      std::ranges::none_of(words, [](char c) { return std::islower(c & 0xff) != 0; });
  if (letters == "solution") return contains(words, "SOLUTION");
  // Ordinary comments come close: "one solution" and "send solution".
  const auto is_near = [&](const std::string& marker) {
    if (in_capitals || marker == "beginsolution") return is_within_typos(letters, marker, 2);
    return letters.starts_with(marker[0]) && is_within_typos(letters, marker, 1);
  };
  for (const std::string edge : {"begin", "start", "end", "stop"}) {
    if (is_near(edge + "solution") || is_near("solution" + edge) ||
        contains({edge + "sol", edge + "soln", edge + "answer"}, letters)) {
      return true;
    }
  }
  return false;
}

bool has_mistyped_bar(std::string_view line) {
  line = trim(line);
  if (line.starts_with("//|")) return false;
  for (const char* start : {"/|", "///|", "/ /|", "|//", "//¦", "//｜"}) {
    if (line.starts_with(start)) return true;
  }
  // A table or an absolute value has a second bar.
  if (line.starts_with("// |") && line.size() > 4 && line.rfind('|') == 3) return true;
  // Any other sign in the bar's place, before what only a skeleton would hold.
  if (!line.starts_with("//") || line.size() < 4) return false;
  const std::string_view rest = trim(line.substr(3));
  return (line[2] != ' ' && rest.starts_with("// ")) || contains(rest, "not_started();");
}

}  // namespace gpulab::tool
