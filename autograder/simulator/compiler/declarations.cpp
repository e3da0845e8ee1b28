#include "declarations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntax.hpp"

namespace simcc {
namespace {

class DeclarationReader {
 public:
  explicit DeclarationReader(const Tokens& tokens) : tokens_(tokens), own_(own_files(tokens)) {}

  std::vector<Declaration> run() {
    read_scope(0, tokens_.size(), {});
    return found_;
  }

 private:
  /// Each declaration starts as a copy of `blank`, which says whose member it is.
  void read_scope(int first, int end, const Declaration& blank) {
    for (int index = first; index < end;) {
      const Token& token = tokens_[index];
      if (!own_[token.file] || token.is_any({";", ":", "}", "public", "private", "protected"})) {
        index = tokens_.after(index);
      } else if (const int brace = namespace_brace(index); brace >= 0) {
        index = brace + 1;
      } else {
        index = read_declaration(index, blank);
      }
    }
  }

  [[nodiscard]] int namespace_brace(int index) const {
    if (tokens_[index] == "extern") return tokens_[index + 2] == "{" ? index + 2 : -1;
    if (tokens_[index] == "inline") ++index;
    if (tokens_[index] != "namespace") return -1;
    while (!tokens_[index].is_end() && !tokens_[index].is_any({"{", ";"})) ++index;
    return tokens_[index] == "{" ? index : -1;
  }

  /// Returns the index after the declaration.
  int read_declaration(int first, Declaration found) {
    found.first = first;
    int index = read_head(found);
    if (found.is_function) index = read_function_tail(found, index);
    if (found.is_function && found.body >= 0) {
      found.end = tokens_.after(found.body);
    } else {
      index = find_any(tokens_, index, {";", "}"});
      found.end = index + 1;
    }
    read_qualifiers(found, found.body >= 0 ? found.body : index);
    if (may_have_other_qualifiers(found)) found.side = Side::Both;
    found_.push_back(found);

    if (found.body >= 0 && !found.is_function) {
      read_scope(found.body + 1, tokens_.after(found.body) - 1,
                 {.owner = found.name, .is_member = true});
    } else if (found.side == Side::Host && !found.is_constexpr &&
               (found.is_function || !found.is_member)) {
      read_host_code(found.body >= 0 ? found.body : first + 1, found.end);
    }
    return found.end;
  }

  /// Reads up to a function's parameters, a class's members or a variable's value.
  int read_head(Declaration& found) const {
    int class_name = -1;
    for (int index = found.first;;) {
      const Token& token = tokens_[index];
      const Token& before = tokens_[index - 1];
      if (token == "operator") {
        found.is_function = true;
        found.name = index;
        return index + 2;
      }
      if (token == "(" && before != "explicit") {
        found.name = before == ">" ? opening_angle(tokens_, index - 1) - 1 : index - 1;
        found.is_function = tokens_[found.name].is_word() && !tokens_[index + 1].is_any({"*", "&"});
        return index;
      }
      if (token == "{" && class_name >= 0) {
        found.name = class_name;
        found.body = index;
      }
      if (token.is_end() || token.is_any({"=", ";", "{", "}"})) return index;
      if (token.is_any({"struct", "class", "union"}) && before != "enum") {
        class_name = skip_specifier(tokens_, index + 1);
      }
      index = next_outside_brackets(index);
    }
  }

  int read_function_tail(Declaration& found, int index) const {
    bool initialising_members = false;
    for (; !tokens_[index].is_end(); index = next_outside_brackets(index)) {
      const Token& token = tokens_[index];
      if (token == ":") initialising_members = true;
      if (token.is_any({";", "}", "="}) || (token == "," && !initialising_members)) break;
      if (token != "{") continue;
      // A member's value and a `requires` expression are in braces too, and more follows them.
      if (tokens_[tokens_.after(index)].is_any({"{", ",", ".", ":", "&&", "||"})) continue;
      if (tokens_[index - 1] == "requires") continue;
      found.body = index;
      break;
    }
    return index;
  }

  [[nodiscard]] int next_outside_brackets(int index) const {
    if (const int next = skip_specifier(tokens_, index); next != index) return next;
    const bool opens_angles = tokens_[index] == "<" && tokens_[index - 1].is_word();
    return opens_angles ? skip_angles(tokens_, index) : tokens_.after(index);
  }

  void read_qualifiers(Declaration& found, int end) const {
    bool host = false;
    for (int index = found.first; index < end; index = tokens_.after(index)) {
      const Token& token = tokens_[index];
      host |= token == "__host__";
      found.is_constexpr |= token.is_any({"constexpr", "consteval"});
      if (token == "__global__") found.side = Side::Kernel;
      if (token.is_any({"__device__", "__constant__", "__managed__", "__shared__"}))
        found.side = Side::Device;
    }
    if (host && found.side == Side::Device) found.side = Side::Both;
  }

  /// A definition need not repeat the qualifiers of an earlier declaration, or of the template that
  /// it specialises. Functions are told apart by name alone.
  [[nodiscard]] bool may_have_other_qualifiers(const Declaration& found) const {
    if (!found.is_function || found.body < 0 || found.is_member || found.side == Side::Kernel)
      return false;
    const bool specialises = tokens_.match(found.first, {"template", "<", ">"});
    return std::ranges::any_of(found_, [&](const Declaration& other) {
      return other.is_function && other.side != found.side && (other.body < 0 || specialises) &&
             tokens_[other.name] == tokens_[found.name].text;
    });
  }

  void read_host_code(int first, int end) {
    for (int index = first; index < end;) {
      if (tokens_[index].is_any({"struct", "class"}) &&
          tokens_[index - 1].is_any({";", "{", "}"})) {
        index = read_declaration(index, {});
      } else if (const int body = lambda_body(index); body >= 0) {
        Declaration lambda{index, tokens_.after(body), index, body};
        lambda.is_function = true;
        read_qualifiers(lambda, body);
        found_.push_back(lambda);
        index = lambda.side == Side::Host ? body : lambda.end;
      } else {
        ++index;
      }
    }
  }

  [[nodiscard]] int lambda_body(int bracket) const {
    if (tokens_[bracket] != "[" || tokens_[bracket + 1] == "[" ||
        !tokens_[bracket - 1].is_any({"=", "(", ",", "{", ";", "?", ":", "return"})) {
      return -1;
    }
    int index = tokens_.after(bracket);
    if (tokens_[index] == "<") index = skip_angles(tokens_, index);
    while (!tokens_[index].is_end() && !tokens_[index].is_any({"{", "}", ";", ",", ")", "="})) {
      index = next_outside_brackets(index);
    }
    return tokens_[index] == "{" ? index : -1;
  }

  const Tokens& tokens_;
  std::vector<bool> own_;
  std::vector<Declaration> found_;
};

}  // namespace

// A file's first line marker decides. Later ones also tell where a macro came from.
std::vector<bool> own_files(const Tokens& tokens) {
  std::map<std::string_view, bool> by_name;
  std::vector<bool> own;
  for (const SourceFile& file : tokens.files()) {
    const bool is_library =
        file.system || file.quoted_name.find("/simulator/include/") != std::string::npos;
    own.push_back(by_name.try_emplace(file.quoted_name, !is_library).first->second);
  }
  return own;
}

std::vector<Declaration> own_declarations(const Tokens& tokens) {
  return DeclarationReader(tokens).run();
}

std::string line_marker(const Tokens& tokens, int token) {
  return fmt::format("\n# {} {}\n", tokens[token].line,
                     tokens.files()[tokens[token].file].quoted_name);
}

}  // namespace simcc
