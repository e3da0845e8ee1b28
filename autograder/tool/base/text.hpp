// Small helpers for strings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::tool {

/// A last line needs no line end.
std::vector<std::string> split_lines(std::string_view text);

/// The items between commas or line ends, trimmed. Empty ones are left out.
std::vector<std::string> split_list(std::string value);

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

std::string_view trim(std::string_view text);

/// Changes only the letters A to Z.
std::string lower_case(std::string text);

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement);

/// With %XX for each byte that is not a letter, a digit or one of `plain`.
std::string percent_encoded(std::string_view text, std::string_view plain = "");

/// "1 test", "2 tests".
std::string plural(std::size_t count, std::string_view noun);

/// A half goes up, even where a double holds it as a little less.
double rounded(double points, int decimals = 2);

/// With two decimals at most, and no trailing zeros.
std::string points_text(double points);

/// "1 point", "7.5 points".
std::string points_phrase(double points);

/// The word as a shell must be given it.
std::string shell_quote(const std::string& word);

/// Makes a program's output safe to show: valid UTF-8, with no control characters but tab and LF.
std::string printable(std::string_view bytes);

/// The length of the valid UTF-8 sequence that `bytes` starts with, or 0.
std::size_t utf8_length(std::string_view bytes);

/// The sentence that follows "there is no such name": the nearest known one, or all of them.
std::string suggest(const std::string& name, const std::vector<std::string>& known);

inline bool contains(const std::vector<std::string>& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gpulab::tool
