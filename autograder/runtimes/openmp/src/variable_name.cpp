#include "variable_name.hpp"

#include <cctype>

namespace harness::openmp {
namespace {

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

int bracket_depth(char c) { return (c == '[' || c == '(') - (c == ']' || c == ')'); }

/// The operand that `text` starts with, such as `*p` or `rows[t].count`.
std::string_view first_operand(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::size_t end = text.starts_with('*') ? 1 : 0;
  for (int depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    if (text.substr(end, 2) == "->") {
      ++end;
    } else if (depth == 0 && !is_word(c) && c != '.' && bracket_depth(c) <= 0) {
      break;
    }
    depth += bracket_depth(c);
  }
  return text.substr(0, end);
}

/// The operand that `text` ends with.
std::string_view last_operand(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  std::size_t start = text.size();
  for (int depth = 0; start > 0; --start) {
    const char c = text[start - 1];
    if (text.substr(0, start).ends_with("->")) {
      --start;
    } else if (depth == 0 && !is_word(c) && c != '.' && bracket_depth(c) >= 0) {
      break;
    }
    depth += bracket_depth(c);
  }
  return text.substr(start > 0 && text[start - 1] == '*' ? start - 1 : start);
}

bool mentions(std::string_view text, std::string_view name) {
  for (auto at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word(text[at - 1])) && (end == text.size() || !is_word(text[end]))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Target target_of_write(std::string_view line, int column) {
  if (column < 1 || column > std::ssize(line)) return {};
  const std::string_view before = line.substr(0, column - 1);
  const std::string_view rest = line.substr(column - 1);
  if (rest.starts_with("++") || rest.starts_with("--")) {
    const std::string_view after = first_operand(rest.substr(2));
    return {std::string(after.empty() ? last_operand(before) : after), true};
  }
  if (is_word(rest[0])) {
    const std::size_t dot = before.ends_with("->") ? 2 : before.ends_with('.') ? 1 : 0;
    if (dot == 0) return {};
    return {std::string(last_operand(before.substr(0, before.size() - dot)))};
  }
  const std::size_t equals = rest.find_first_not_of("+-*/%&|^<>");
  if (equals == rest.npos || rest[equals] != '=') return {};
  const std::string name(last_operand(before));
  if (name.empty()) return {};
  // `if (x > most) most = x` is an update too.
  const std::string_view condition = before.substr(0, before.rfind(name));
  return {name, equals > 0 || mentions(rest, name) || mentions(condition, name)};
}

}  // namespace harness::openmp
