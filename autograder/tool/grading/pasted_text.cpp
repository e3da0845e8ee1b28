#include "grading/pasted_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

constexpr std::string_view other_spaces =
    "\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029"
    "\u202F\u205F\u3000";
constexpr std::string_view without_width = "\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF";

struct Lookalike {
  std::string_view characters;
  const char* name;
  const char* meant;
};

constexpr Lookalike lookalikes[] = {{"“”„‟″«»", "a curly quote", "\""},
                                    {"‘’‚‛′´", "a curly quote", "'"},
                                    {"‐‑‒–—―", "a dash", "-"},
                                    {"−", "a typeset minus sign", "-"},
                                    {"×∗", "a typeset multiplication sign", "*"},
                                    {"ˆ", "an accent", "^"},
                                    {"˜∼", "a typeset tilde", "~"},
                                    {"≤", "a typeset comparison", "<="},
                                    {"≥", "a typeset comparison", ">="},
                                    {"≠", "a typeset comparison", "!="},
                                    {"…", "an ellipsis", "..."},
                                    {"ﬀ", "two letters joined into one (a ligature)", "ff"},
                                    {"ﬁ", "two letters joined into one (a ligature)", "fi"},
                                    {"ﬂ", "two letters joined into one (a ligature)", "fl"},
                                    {"ﬃ", "three letters joined into one (a ligature)", "ffi"},
                                    {"ﬄ", "three letters joined into one (a ligature)", "ffl"},
                                    {"ﬅﬆ", "two letters joined into one (a ligature)", "st"}};

/// Finds the characters beyond ASCII that are outside comments and strings.
class CodeScanner {
 public:
  explicit CodeScanner(const Source& source) : path_(source.path) { scan(source.text); }

  std::vector<std::string_view> found;  ///< Views of the source's text.

 private:
  void scan(std::string_view rest) {
    while (!rest.empty()) rest.remove_prefix(std::min(step(rest), rest.size()));
  }

  static std::size_t through(std::string_view text, std::string_view end, std::size_t from) {
    return std::min(text.find(end, from), text.size()) + end.size();
  }

  static std::size_t quoted(std::string_view text) {
    std::size_t i = 1;
    while (i < text.size() && text[i] != text[0] && (text[i] != '\n' || text[0] == '`')) {
      i += text[i] == '\\' ? 2 : 1;
    }
    return i + 1;
  }

  /// A word, or a number with its separators: 1'000.
  static std::size_t word_length(std::string_view text) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    const auto belongs = [&](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || (is_number && c == '\'');
    };
    return std::ranges::find_if_not(text, belongs) - text.begin();
  }

  /// Lines of statements in a string are a kernel or a shader, which will be compiled in its turn.
  void scan_if_code(std::string_view text) {
    if (is_in_string_ || path_.ends_with(".cu")) return;
    is_in_string_ = true;  // Strings in strings could nest deeply enough to overflow the stack.
    if (contains(text, "\n") && contains(text, ";")) scan(text);
    is_in_string_ = false;
  }

  /// Where the text of a raw string opens, if `text` starts with one.
  static std::size_t raw_opening(std::string_view text) {
    constexpr std::size_t longest_opening = 21;  // u8R", a delimiter of 16 characters, and (
    for (const char* prefix : {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""}) {
      if (text.starts_with(prefix)) return text.substr(0, longest_opening).find('(');
    }
    return text.npos;
  }

  /// Returns the length of what `text` starts with.
  std::size_t step(std::string_view text) {
    if (text.starts_with("//")) return through(text, "\n", 2);
    if (text.starts_with("/*")) return through(text, "*/", 2);
    if (text[0] == '"' || (text[0] == '\'' && !path_.ends_with(".v"))) return quoted(text);
    if (text[0] == '`' && path_.ends_with(".js")) {
      scan_if_code(text.substr(1, quoted(text) - 2));
      return quoted(text);
    }
    const std::size_t word = word_length(text);
    if (const std::size_t open = raw_opening(text); open != text.npos) {
      const std::string end = fmt::format("){}\"", text.substr(word + 1, open - word - 1));
      scan_if_code(text.substr(open + 1, text.find(end, open) - open - 1));
      return through(text, end, open);
    }
    if (word > 0) return word;
    const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
    if (length > 1) found.push_back(text.substr(0, length));
    return length;
  }

  std::string path_;
  bool is_in_string_ = false;
};

}  // namespace

std::string with_plain_spaces(const Source& source) {
  std::string text;
  const char* done = source.text.data();
  for (const std::string_view character : CodeScanner(source).found) {
    const bool is_space = contains(other_spaces, character);
    if (!is_space && !contains(without_width, character)) continue;
    text.append(done, character.data()).append(is_space ? " " : "");
    done = character.data() + character.size();
  }
  return text.append(done, source.text.data() + source.text.size());
}

void name_pasted_character(const Source& source, Failure& failure) {
  // JavaScript takes a ligature for a letter, and finds an unknown name only as it runs.
  const bool is_unknown_name = failure.message.starts_with("ReferenceError");
  if (failure.kind != "compile-error" && failure.kind != "build-error" && !is_unknown_name) return;
  constexpr std::size_t most_places = 8;
  std::vector<Location> places;
  for (const std::string_view character : CodeScanner(source).found) {
    const auto* like = std::ranges::find_if(
        lookalikes, [&](const Lookalike& each) { return contains(each.characters, character); });
    if (like == std::end(lookalikes) || places.size() == most_places) continue;
    const int line = 1 + static_cast<int>(std::count(source.text.data(), character.data(), '\n'));
    if (places.empty()) {
      failure.message = fmt::format("does not compile: line {} has {}, {}, where code needs {}",
                                    line, like->name, character, like->meant);
    }
    const std::string note = fmt::format("type {} in place of {}", like->meant, character);
    places.push_back({source.path, line, note});
  }
  if (places.empty()) return;
  failure.locations = places;
  failure.advice =
      "Such characters come from copying a PDF or a web page. Delete each one and type it again.";
}

}  // namespace gpulab::tool
