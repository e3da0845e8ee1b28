#include "assembly.hpp"

namespace simcc {
namespace {

bool is_constraint(const Tokens& tokens, int index) {
  return tokens[index].kind == TokenKind::Literal && tokens[index + 1] == "(";
}

/// Of the kinds that g++ lacks, or takes for something else.
bool names_gpu_registers(const Tokens& tokens, int first, int end) {
  for (int i = first; i < end; i = tokens.after(i)) {
    if (is_constraint(tokens, i) && tokens[i].text.find_first_of("hlfd") != std::string_view::npos)
      return true;
  }
  return false;
}

}  // namespace

void rewrite_assembly(const Tokens& tokens, Edits& edits, int keyword) {
  int open = keyword + 1;
  while (tokens[open].is_word()) ++open;
  const int close = tokens[open].partner;
  int index = open + 1;
  bool is_empty = true;
  bool has_wgmma = false;
  for (; tokens[index].kind == TokenKind::Literal; ++index) {
    is_empty &= tokens[index] == "\"\"";
    has_wgmma |= tokens[index].text.find("wgmma") != std::string_view::npos;
  }
  if (tokens[open] != "(" || close < 0 || index == open + 1) return;
  if (is_empty && !names_gpu_registers(tokens, index, close)) return;  // a hint to the compiler

  // An empty statement is how programs keep nvcc from moving an accumulator past a wait.
  const std::string output =
      has_wgmma || is_empty ? ", ::gpulab_sim::ptx_accumulator" : ", ::gpulab_sim::ptx_output";
  edits.replace(keyword, open, "::gpulab_sim::inline_ptx");
  for (; index < close; index = tokens.after(index)) {
    if (tokens[index] == "(") continue;
    const std::string_view constraint = tokens[index].text;
    if (!is_constraint(tokens, index)) {
      edits.erase(index);
    } else if (constraint.starts_with("\"=")) {
      edits.replace(index, output + "<false>");
    } else if (constraint.starts_with("\"+")) {
      edits.replace(index, output + "<true>");
    } else {
      edits.replace(index, ", ::gpulab_sim::ptx_input");
    }
  }
}

}  // namespace simcc
