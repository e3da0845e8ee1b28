#include "loops.hpp"

#include <fmt/core.h>

#include "syntax.hpp"

namespace simcc {
namespace {

// The marks take the form `if (...) {} else`, which can stand before any statement.
constexpr const char* iteration_mark = "if (::gpulab_sim::Loop::next(); false) {} else";

bool assigns(const Token& token) {
  return token.is_any({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--"});
}

bool stores_to_memory(const Tokens& tokens, int first, int end) {
  for (int i = first; i < end; ++i) {
    if (!assigns(tokens[i])) continue;
    const bool dereference = tokens[i - 2] == "*" && tokens[i - 3].is_any({";", "{", "}", ")"});
    if (tokens[i - 1] == "]" || tokens[i - 2] == "->" || dereference) return true;
  }
  return false;
}

// A loop may be waiting for another thread if it stores nothing and does not simply count.
// Volatile reads in such a loop are polls of a flag, not races.
bool may_wait(const Tokens& tokens, int keyword, int body, int end) {
  if (stores_to_memory(tokens, body, end)) return false;
  if (tokens[keyword] != "for" || tokens[body - 2] == ";") return true;
  if (tokens[body] == ";" || tokens.match(body, {"{", "}"})) return true;
  for (int i = body; i < end; ++i) {
    if (tokens[i].is_any({"break", "return"})) return true;
  }
  return false;
}

// For `for (int i = FIRST; i < LAST; ...)`, an expression for whether LAST - FIRST is a constant.
std::string has_constant_count(const Tokens& tokens, int open) {
  const int equals = find_any(tokens, open + 1, {"=", ":", ";", ")"});
  if (tokens[equals] == ":") return "true";
  const int first_end = find_any(tokens, equals, {",", ";", ")"});
  const int last_end = find_any(tokens, first_end + 1, {"&&", "||", "?", ",", ";", ")"});
  const Token& counter = tokens[equals - 1];
  const bool is_integer = tokens[equals + 1].kind == TokenKind::Literal ||
                          tokens[equals - 2].is_any({"int", "unsigned", "long", "uint", "size_t"});
  if (tokens[equals] != "=" || tokens[first_end] != ";" || tokens[last_end] != ";" || !is_integer ||
      tokens[first_end + 1] != counter.text ||
      !tokens[first_end + 2].is_any({"<", "<=", ">", ">=", "!="}) ||
      tokens[first_end + 3].is_any({"<", ">"})) {
    return "false";
  }
  for (int i = equals + 1; i < last_end; ++i) {
    if (tokens[i] == "{" || (tokens[i] == counter.text && i != first_end + 1)) return "false";
  }
  return fmt::format("__builtin_constant_p(({}) - ({}))", tokens.join(first_end + 3, last_end),
                     tokens.join(equals + 1, first_end));
}

// How many iterations nvcc makes into straight code, in which it can remove and merge accesses.
std::string unroll_factor(const Tokens& tokens, int keyword) {
  constexpr int whole_loop = 64;
  if (tokens[keyword].unroll > 0) return std::to_string(tokens[keyword].unroll);
  if (tokens[keyword] != "for") return "1";
  return fmt::format("{} ? {} : 1", has_constant_count(tokens, keyword + 1), whole_loop);
}

}  // namespace

std::optional<int> mark_loop(const Tokens& tokens, Edits& edits, int keyword) {
  const bool is_do = tokens[keyword] == "do";
  const int body = is_do ? keyword + 1 : tokens.after(keyword + 1);
  const int end = statement_end(tokens, body);
  const bool runs_once = is_do && tokens[end + 2].is_any({"0", "false"}) && tokens[end + 3] == ")";
  if (!runs_once) {
    edits.insert_before(
        keyword, fmt::format("if (::gpulab_sim::Loop gpulab_loop({}, {}); false) {{}} else",
                             may_wait(tokens, keyword, body, end), unroll_factor(tokens, keyword)));
    edits.insert_after(body - 1, iteration_mark);
  }
  return is_do ? std::optional(end) : std::nullopt;
}

void mark_jump(Edits& edits, int keyword) { edits.insert_before(keyword, iteration_mark); }

}  // namespace simcc
