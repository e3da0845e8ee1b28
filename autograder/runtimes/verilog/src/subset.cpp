#include "subset.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "gpulab/verilog/design.hpp"

namespace gpulab::verilog {
namespace {

struct Token {
  std::string text;
  int line;
};

/// Words, `++`, `--`, and single characters.
std::vector<Token> tokens_of(const std::string& text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<Token> tokens;
  int line = 1;
  for (auto at = text.begin(); at != text.end();) {
    const std::string_view rest(at, text.end());
    const auto end = in_word(*at) ? std::find_if_not(at, text.end(), in_word)
                                  : at + (rest.starts_with("++") || rest.starts_with("--") ? 2 : 1);
    if (std::isspace(static_cast<unsigned char>(*at)) == 0) tokens.push_back({{at, end}, line});
    if (*at == '\n') ++line;
    at = end;
  }
  return tokens;
}

struct Unsupported {
  std::string what;
  const char* instead;
};

class Subset {
 public:
  explicit Subset(const std::string& text) : tokens_(tokens_of(text)) {}

  void check() {
    std::set<std::string> shared_types;  // those from outside any module
    for (int i = 0; i < std::ssize(tokens_); ++i) {
      if (const std::optional<Unsupported> found = unsupported_at(i)) {
        throw Fault("compile-error",
                    found->what + " is valid SystemVerilog, but this lab does not support it",
                    found->instead, {tokens_[i].line});
      }
      if (at(i) == "endmodule") types_ = shared_types;
      if (at(i) == "module") shared_types = types_;
      if (at(i) == "typedef") note_type(i);
      // Every version reads packed arrays inside a struct.
      if (at(i) == "packed") i = after_group(at(i + 1) == "{" ? i + 1 : i + 2, "{", "}") - 1;
    }
  }

 private:
  std::optional<Unsupported> unsupported_at(int i) const {
    const std::string word(at(i));
    const bool is_type = types_.contains(word) || is(i, {"logic", "reg", "bit", "byte", "shortint",
                                                         "int", "longint", "integer"});
    const bool takes_range = is_type || is(i, {"wire", "var", "input", "output", "signed",
                                               "unsigned", "parameter", "localparam"});
    const bool is_vector_type = types_.contains(word) && i != type_name_;
    if (takes_range && at(i + 1) == "[" &&
        (is_vector_type || at(after_group(i + 1, "[", "]")) == "[")) {
      return {{"a packed array of two or more dimensions",
               "For `logic [8:0][7:0] p`, write `logic [71:0] p` and `p[8*i +: 8]`. Or, if it is "
               "not a port, write `logic [7:0] p[0:8]`."}};
    }
    if (is_type && at(i + 1) == "'") {
      return {{"a cast to `" + word + "`",
               "Cast to a width, as in `8'(x)`, or assign to a variable of that type."}};
    }
    if (word == "'" && at(i + 1) == "{") {
      return {{"the pattern `'{...}`", "Assign the elements one by one, or in a `for` loop."}};
    }
    if (is(i, {"++", "--"}) && (!is(i + 1, {";", ")"}) || is(i - 2, {"=", "("}))) {
      return {{"`" + word + "` before a name or inside an expression",
               "Write `i = i + 1` or `i = i - 1` as a statement of its own."}};
    }
    const char* const instead =
        word == "return" ? "Assign the result to the function's name: `larger = a > b ? a : b;`. "
                           "That does not end the function, so use `else` for what follows."
        : word == "void" ? "Write a `task`, or a function that has a result."
        : is(i, {"foreach", "do"})     ? "Write a `for` loop with constant bounds."
        : is(i, {"break", "continue"}) ? "Put the rest of the loop's body in an `if`."
        : word == "inside"             ? "Compare with `==`, `<=` and `>=`."
        : word == "import" ? "Write the package's name at each use: `package_name::item`."
                           : nullptr;
    if (instead != nullptr) return {{"`" + word + "`", instead}};
    return std::nullopt;
  }

  /// The name is the last word before the `;`, apart from ranges.
  void note_type(int i) {
    while (i < std::ssize(tokens_) && at(i) != ";") {
      if (!is(i, {"{", "["})) type_name_ = i;
      i = at(i) == "{" ? after_group(i, "{", "}") : after_group(i, "[", "]");
    }
    types_.emplace(at(type_name_));
  }

  /// The token after the bracket that closes the one at i, or else after i.
  int after_group(int i, std::string_view open, std::string_view close) const {
    int depth = 0;
    do {
      depth += at(i) == open ? 1 : at(i) == close ? -1 : 0;
    } while (++i < std::ssize(tokens_) && depth > 0);
    return i;
  }

  std::string_view at(int i) const {
    return i >= 0 && i < std::ssize(tokens_) ? std::string_view(tokens_[i].text) : "";
  }

  bool is(int i, std::initializer_list<std::string_view> words) const {
    return std::ranges::find(words, at(i)) != words.end();
  }

  std::vector<Token> tokens_;
  std::set<std::string> types_;
  int type_name_ = -1;  // the token that the last typedef declares
};

}  // namespace

void refuse_unsupported(const std::string& text) { Subset(text).check(); }

}  // namespace gpulab::verilog
