#include "classroom/output/code_shape.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_set>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/pasted_text.hpp"

namespace gpulab::classroom {
namespace {

/// About a statement. Shorter runs are in everyone's code.
constexpr std::size_t run_length = 16;

bool is_word_part(char c) {
  return std::isalnum(c & 0xff) != 0 || c == '_' || c == '$' || (c & 0x80) != 0;
}

/// Words that no student chose, in any of the languages.
bool is_fixed_word(std::string_view word) {
  static const std::unordered_set<std::string_view> words = {
      "if",        "else",     "for",      "while",   "do",     "switch",  "case",    "return",
      "break",     "continue", "void",     "bool",    "char",   "int",     "long",    "unsigned",
      "float",     "double",   "auto",     "struct",  "always", "assign",  "uniform", "function",
      "threadIdx", "blockIdx", "blockDim", "gridDim", "true",   "posedge", "false",   "template"};
  return words.contains(word) || word.starts_with("__") || word.starts_with("gl_");
}

class ShapeReader {
 public:
  explicit ShapeReader(const fs::path& file)
      : is_verilog_(file.extension() == ".v"), is_script_(file.extension() == ".js") {}

  Shape read(std::string_view text) {
    add(text, false);
    return shape_;
  }

 private:
  void add(std::string_view text, bool in_string) {
    while (!text.empty()) {
      text.remove_prefix(std::min(add_token(text, in_string), text.size()));
    }
  }

  /// Reads what `text` starts with, and returns its length.
  std::size_t add_token(std::string_view text, bool in_string) {
    const auto past = [&](std::string_view end, std::size_t from = 0) {
      return std::min(text.find(end, from), text.size()) + end.size();
    };
    const char first = text[0];
    if (text.starts_with("//") || text.starts_with("#include"))
      return past(in_string ? "\\n" : "\n");
    if (text.starts_with("/*")) return past("*/", 2);
    if (first == '\\') return 2;
    if (!in_string && text.starts_with("R\"")) {
      raw_end_ = ")" + std::string(text.substr(2, past("(") - 3)) + '"';
      return past("(");
    }
    if (!raw_end_.empty() && text.starts_with(raw_end_)) return std::exchange(raw_end_, "").size();
    if (!in_string && (first == '"' || (first == '\'' && !is_verilog_))) {
      std::size_t end = 1;
      while (end < text.size() && text[end] != first && text[end] != '\n') {
        end += text[end] == '\\' ? 2 : 1;
      }
      add(text.substr(1, end - 1), true);
      return end + 1;
    }
    if (is_word_part(first)) return add_word(text);
    // A formatter adds or drops a comma at the end of a list, and JavaScript's semicolons.
    if (tool::contains(")]}", text.substr(0, 1)) && !shape_.empty() && shape_.back() == ',') {
      shape_.pop_back();
    }
    const bool is_layout = std::isspace(first & 0xff) != 0 || first == '{' || first == '}' ||
                           (first == ';' && is_script_);
    if (!is_layout) shape_.push_back(first);
    return 1;
  }

  std::size_t add_word(std::string_view text) {
    const bool is_number = std::isdigit(text[0] & 0xff) != 0;
    const auto goes_on = [&](char c) { return is_word_part(c) || (is_number && c == '\''); };
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, goes_on));
    const bool is_ignored = word == "const" || word == "namespace" ||
                            (is_verilog_ && (word == "begin" || word == "end")) ||
                            (is_script_ && (word == "let" || word == "var"));
    if (!is_ignored) {
      shape_.push_back(is_number || is_fixed_word(word) ? std::hash<std::string_view>()(word) : 0);
    }
    return word.size();
  }

  bool is_verilog_, is_script_;
  std::string raw_end_;  ///< What closes the raw string that is open, if one is.
  Shape shape_;
};

/// Of the run that starts at each token.
std::vector<std::uint64_t> run_hashes(const Shape& shape) {
  constexpr std::uint64_t odd_multiplier = 0x9e37'79b9'7f4a'7c15;
  std::vector<std::uint64_t> hashes;
  for (std::size_t start = 0; start + run_length <= shape.size(); ++start) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < run_length; ++i) hash = hash * odd_multiplier + shape[start + i];
    hashes.push_back(hash);
  }
  return hashes;
}

}  // namespace

Shape shape_of(const tool::Source& source) {
  return ShapeReader(source.path).read(tool::with_plain_spaces(source));
}

TokenRuns::TokenRuns(const Shape& shape) : sorted_(run_hashes(shape)) {
  std::ranges::sort(sorted_);
}

std::vector<bool> TokenRuns::found_in(const Shape& other) const {
  std::vector<bool> found(other.size());
  auto start = found.begin();
  for (const std::uint64_t hash : run_hashes(other)) {
    if (std::ranges::binary_search(sorted_, hash)) std::fill_n(start, run_length, true);
    ++start;
  }
  return found;
}

}  // namespace gpulab::classroom
