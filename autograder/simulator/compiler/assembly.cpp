#include "assembly.hpp"

#include "syntax.hpp"

namespace simcc {

void rewrite_assembly(const Tokens& tokens, Edits& edits, int keyword) {
  int open = keyword + 1;
  while (tokens[open].is_word()) ++open;
  const int close = tokens[open].partner;
  int index = open + 1;
  bool is_empty = true;
  for (; tokens[index].kind == TokenKind::Literal; ++index) is_empty &= tokens[index] == "\"\"";
  if (tokens[open] != "(" || close < 0 || index == open + 1) return;
  const bool has_operands = find_any(tokens, index, {"(", ")"}) != close;
  if (is_empty && !has_operands) return;  // only a hint to the compiler

  edits.replace(keyword, open, "::gpulab_sim::inline_ptx");
  for (; index < close; index = tokens.after(index)) {
    if (tokens[index] == "(") continue;
    const std::string_view constraint = tokens[index].text;
    if (tokens[index].kind != TokenKind::Literal || tokens[index + 1] != "(") {
      edits.erase(index);
    } else if (constraint.starts_with("\"=")) {
      edits.replace(index, ", ::gpulab_sim::ptx_output<false>");
    } else if (constraint.starts_with("\"+")) {
      edits.replace(index, ", ::gpulab_sim::ptx_output<true>");
    } else {
      edits.replace(index, ", ::gpulab_sim::ptx_input");
    }
  }
}

}  // namespace simcc
