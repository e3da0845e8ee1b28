#include "syntax.hpp"

#include <fmt/core.h>

namespace simcc {
namespace {

bool is_name(const Token& token) {
  return token.is_word() && !token.is_any({"else", "do", "return", "if", "for", "while"});
}

bool opens_pointer_declarator(const Tokens& tokens, int index) {
  return tokens.match(index, {"(", "*"});
}

}  // namespace

int skip_specifier(const Tokens& tokens, int index) {
  if (tokens.match(index, {"[", "["})) return tokens.after(index);
  const bool takes_arguments = tokens[index].is_any(
      {"__attribute__", "alignas", "decltype", "typeof", "__typeof__", "__launch_bounds__"});
  return takes_arguments ? tokens.after(index + 1) : index;
}

int skip_angles(const Tokens& tokens, int index) {
  int depth = 0;
  do {
    if (tokens[index] == "<") ++depth;
    if (tokens[index] == ">") --depth;
    index = tokens.after(index);
  } while (depth > 0 && !tokens[index].is_end() && tokens[index] != ";");
  return index;
}

int opening_angle(const Tokens& tokens, int index) {
  int depth = 0;
  for (int at = index; !tokens[at].is_end() && tokens[at] != ";"; --at) {
    if (tokens[at] == ">") ++depth;
    if (tokens[at] == "<" && --depth == 0) return at;
    if (tokens[at].is_any({")", "]", "}"})) at = tokens[at].partner;
  }
  return index;
}

int find_any(const Tokens& tokens, int index, std::initializer_list<std::string_view> choices) {
  while (!tokens[index].is_end() && !tokens[index].is_any(choices)) index = tokens.after(index);
  return index;
}

bool has_parameter(const Tokens& tokens, int close, std::string_view name) {
  for (int i = tokens[close].partner; i >= 0 && i < close; ++i) {
    if (tokens[i] == name) return true;
  }
  return false;
}

int statement_end(const Tokens& tokens, int first) {
  if (tokens[first] == "{") return tokens.after(first);
  if (tokens[first] == "do") return statement_end(tokens, statement_end(tokens, first + 1));
  if (tokens[first].is_any({"if", "for", "while", "switch"})) {
    const int condition = tokens[first + 1] == "constexpr" ? first + 2 : first + 1;
    const int end = statement_end(tokens, tokens.after(condition));
    return tokens[first] == "if" && tokens[end] == "else" ? statement_end(tokens, end + 1) : end;
  }
  if (tokens.match(first, {"[", "["})) return statement_end(tokens, tokens.after(first));
  return find_any(tokens, first, {";", "}"}) + 1;
}

int declaration_start(const Tokens& tokens, int qualifier) {
  int index = qualifier - 1;
  while (!tokens[index].is_end() && !tokens[index].is_any({";", "{", "}", ":"})) --index;
  return index + 1;
}

bool declares_function(const Tokens& tokens, int qualifier) {
  if (tokens[qualifier + 1] == "__host__") ++qualifier;
  if (tokens[qualifier + 1].is_any({"(", "{", "->", "mutable"})) return true;  // a lambda
  for (int index = qualifier + 1; !tokens[index].is_end();) {
    const Token& token = tokens[index];
    if (const int next = skip_specifier(tokens, index); next != index) {
      index = next;
    } else if (token == "operator") {
      return true;
    } else if (token == "(") {
      return !opens_pointer_declarator(tokens, index) &&
             tokens[index + 1].kind != TokenKind::Literal;
    } else if (token.is_any({"=", "[", ";", ",", "{"})) {
      return false;
    } else {
      index = token == "<" ? skip_angles(tokens, index) : index + 1;
    }
  }
  return true;
}

std::optional<int> function_body(const Tokens& tokens, int qualifier) {
  bool initialising_members = false;
  for (int index = qualifier; !tokens[index].is_end(); index = tokens.after(index)) {
    if (tokens[index].is_any({";", ")", "}"})) break;
    if (tokens[index] == ":") initialising_members = true;
    const bool member_braces =
        initialising_members && (tokens[index - 1].is_word() || tokens[index - 1] == ">");
    if (tokens[index] == "{" && !member_braces) return index;
  }
  return std::nullopt;
}

std::vector<int> declared_names(const Tokens& tokens, int first, int semicolon) {
  std::vector<int> names;
  int name = -1;
  bool in_initialiser = false;
  for (int index = first; index <= semicolon;) {
    const Token& token = tokens[index];
    int next = tokens.after(index);
    if (token.is_any({",", ";"})) {
      if (name >= 0) names.push_back(name);
      name = -1;
      in_initialiser = false;
    } else if (token == "=") {
      in_initialiser = true;
    } else if (in_initialiser) {
      const bool may_be_template =
          token == "<" && tokens[index - 1].is_word() && tokens[index + 1] != "<";
      if (may_be_template && tokens[skip_angles(tokens, index) - 1] == ">")
        next = skip_angles(tokens, index);
    } else {
      if (skip_specifier(tokens, index) != index) {
        next = skip_specifier(tokens, index);
      } else if (token == "<") {
        next = skip_angles(tokens, index);
      } else if (opens_pointer_declarator(tokens, index)) {
        next = index + 1;
      } else if (token.is_word()) {
        name = index;
      }
    }
    index = next;
  }
  return names;
}

std::vector<Parameter> split_parameters(const Tokens& tokens, int open, int close) {
  std::vector<Parameter> parameters;
  for (int index = open + 1, first = index, value = 0; index <= close && first < close;) {
    if (tokens[index] == "=") value = index;
    if (index == close || tokens[index] == ",") {
      parameters.emplace_back(first, value > first ? value : index);
      first = index + 1;
    }
    const bool opens = tokens[index] == "<" && skip_angles(tokens, index) <= close;
    index = opens ? skip_angles(tokens, index) : tokens.after(index);
  }
  return parameters;
}

std::string template_arguments(const Tokens& tokens, int open) {
  std::string text;
  for (const auto& [first, end] : split_parameters(tokens, open, skip_angles(tokens, open) - 1)) {
    const Token& name = tokens[end - 1];
    if (end == first + 1 || !name.is_word() || tokens[end - 2] == "::" ||
        name.is_any({"class", "int"}))
      break;
    text += fmt::format("{}{}{}", text.empty() ? "" : ",", name.text,
                        tokens[end - 2].is_any({".", "..."}) ? "..." : "");
  }
  return '<' + text + '>';
}

int callee_start(const Tokens& tokens, int chevrons) {
  int first = chevrons;
  while (true) {
    if (tokens[first - 1] == ">") first = opening_angle(tokens, first - 1);
    if (tokens[first - 1].is_any({")", "]"}) && tokens[first - 1].partner >= 0) {
      first = tokens[first - 1].partner;
      if (tokens[first] == "[" || is_name(tokens[first - 1])) continue;
      return first;
    }
    if (!is_name(tokens[first - 1])) return first;
    --first;
    if (tokens[first - 1] == "template") --first;
    if (!tokens[first - 1].is_any({"::", ".", "->"})) return first;
    --first;
    if (tokens[first] == "::" && tokens[first - 1] == ")") return first;
  }
}

std::optional<int> closing_chevrons(const Tokens& tokens, int chevrons) {
  for (int index = chevrons + 3; !tokens[index].is_end() && tokens[index] != ";";
       index = tokens.after(index)) {
    if (tokens.match(index, {">", ">", ">", "("})) return index;
  }
  return std::nullopt;
}

}  // namespace simcc
