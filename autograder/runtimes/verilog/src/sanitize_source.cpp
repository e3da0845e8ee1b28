#include "sanitize_source.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string_view>

#include "gpulab/verilog/design.hpp"

namespace gpulab::verilog {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

class Sanitizer {
 public:
  explicit Sanitizer(std::string_view source) : rest_(source) {}

  SanitizedSource run() {
    while (!rest_.empty()) step();
    return result_;
  }

 private:
  void step() {
    if (rest_.starts_with("//")) return blank(std::min(rest_.find('\n'), rest_.size()));
    if (rest_.starts_with("/*")) return blank(length_through("*/", "comment"));
    if (starts_attribute()) return blank(length_through("*)", "attribute"));
    switch (rest_.front()) {
      case '$':
        return system_name();
      case '`':
        return directive();
      case '"':
        refuse("has a string", "Hardware cannot use strings or call C++.");
      case '\\':
        refuse("has a backslash", "Make names of letters, digits and underscores.");
      default:
        break;
    }
    if (word() != "not_started") return keep(std::max<std::size_t>(word().size(), 1));
    if (result_.not_started_line == 0) result_.not_started_line = line_;
    drop_statement();
  }

  /// `always @(*)` begins as an attribute does.
  bool starts_attribute() const {
    if (!rest_.starts_with("(*")) return false;
    const std::size_t next = rest_.find_first_not_of(" \t\r\n", 2);
    return next != rest_.npos && rest_[next] != ')';
  }

  void system_name() {
    const std::string name(word());
    if (is_one_of(name, {"$signed", "$unsigned", "$clog2", "$bits", "$size"})) {
      return keep(name.size());
    }
    if (!is_one_of(name, {"$display", "$write", "$strobe", "$monitor"})) {
      refuse("uses " + name + ", which is not hardware",
             "A design may use $signed, $unsigned, $clog2, $bits and $size.");
    }
    result_.printing_lines.push_back(line_);
    drop_statement();
  }

  void directive() {
    const std::string name(word());
    if (!is_one_of(name, {"`default_nettype", "`timescale"})) {
      refuse("uses the directive " + name,
             "Keep the design in one file, and write a localparam for a constant.");
    }
    blank(std::min({rest_.find('\n'), rest_.find("//"), rest_.find("/*"), rest_.size()}));
  }

  /// Leaves an empty statement, since an `if` may need one.
  void drop_statement() {
    bool in_string = false;
    std::size_t length = 0;
    for (; length < rest_.size() && (in_string || rest_[length] != ';'); ++length) {
      if (rest_[length] == '"') in_string = !in_string;
      if (rest_[length] == '\\') ++length;
    }
    if (length >= rest_.size()) unfinished("statement");
    result_.text += "begin end";
    blank(length + 1);
  }

  /// The first character, whatever it is, and the name that goes on from it.
  std::string_view word() const {
    if (!is_word_character(rest_.front()) && rest_.front() != '$' && rest_.front() != '`')
      return {};
    return rest_.substr(
        0, std::find_if_not(rest_.begin() + 1, rest_.end(), is_word_character) - rest_.begin());
  }

  std::size_t length_through(std::string_view end, const char* what) const {
    const std::size_t at = rest_.find(end, 2);
    if (at == rest_.npos) unfinished(what);
    return at + end.size();
  }

  void keep(std::size_t length) {
    result_.text += rest_.substr(0, length);
    pass(length);
  }

  void blank(std::size_t length) {
    for (const char c : rest_.substr(0, length)) result_.text += c == '\n' ? c : ' ';
    pass(length);
  }

  void pass(std::size_t length) {
    line_ += static_cast<int>(std::count(rest_.begin(), rest_.begin() + length, '\n'));
    rest_.remove_prefix(length);
  }

  [[noreturn]] void refuse(const std::string& message, const char* advice) const {
    throw Fault("forbidden", message, advice, {line_});
  }

  [[noreturn]] void unfinished(const std::string& what) const {
    throw Fault("compile-error", "this " + what + " never ends", {}, {line_});
  }

  std::string_view rest_;
  int line_ = 1;
  SanitizedSource result_;
};

}  // namespace

SanitizedSource sanitize_source(const std::string& source) { return Sanitizer(source).run(); }

}  // namespace gpulab::verilog
