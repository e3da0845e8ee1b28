#include "kernel_types.hpp"

#include <fmt/core.h>

#include <set>

#include "declarations.hpp"
#include "syntax.hpp"

namespace simcc {
namespace {

bool takes_kernel_address(const Token& word) {
  for (const char* start : {"cudaLaunchKernel", "cudaLaunchCooperative", "cudaKernelNode",
                            "cudaGraphNodeParams", "cudaFuncGet", "cudaOccupancy"}) {
    if (word.text.starts_with(start)) return true;
  }
  return false;
}

int after_arguments(const Tokens& tokens, int name) {
  const bool has_arguments = tokens[name + 1] == "<" && tokens[name + 2] != "<";
  return has_arguments ? skip_angles(tokens, name + 1) : name + 1;
}

/// Empty if the body could not name the type, as when a parameter hides the name of a type.
std::string parameter_types(const Tokens& tokens, int name, int open) {
  std::string text;
  std::set<std::string_view> seen = {tokens[name].text};
  for (const auto& [first, end] : split_parameters(tokens, open, tokens[open].partner)) {
    for (int index = first; index < end - 1; ++index) seen.insert(tokens[index].text);
    const bool has_name = end > first + 1 && tokens[end - 1].is_word() &&
                          !tokens[end - 1].is_any({"__restrict__", "__restrict", "const"});
    if (seen.contains("auto") || (has_name && seen.contains(tokens[end - 1].text))) return "";
    text += (text.empty() ? "" : ",") + tokens.join(first, end);
  }
  return '(' + text + ')';
}

void describe(const Tokens& tokens, Edits& edits, int qualifier,
              const std::set<std::string_view>& values) {
  int name = qualifier + 1;
  while (!tokens[name].is_end() && tokens[name] != ";") {
    if (skip_specifier(tokens, name) != name) {
      name = skip_specifier(tokens, name);
    } else if (tokens[name].is_word() && tokens[after_arguments(tokens, name)] == "(") {
      break;
    } else {
      ++name;
    }
  }
  if (!values.contains(tokens[name].text)) return;
  const int first = declaration_start(tokens, qualifier);
  const int open = after_arguments(tokens, name);
  const int end = find_any(tokens, open, {"{", ";"});
  const bool is_generic = tokens[first] == "template" && tokens[first + 2] != ">";
  const std::string types = parameter_types(tokens, name, open);
  if (types.empty() || (is_generic && tokens[end] != "{")) return;

  std::string bound = "0";
  for (int index = first; index < end; ++index) {
    if (tokens[index] == "friend") return;
    if (tokens[index] == "__launch_bounds__")
      bound = "::gpulab_sim::max_threads" + tokens.join(index + 1, tokens.after(index + 1));
  }
  const std::string mark = fmt::format(
      "&::gpulab_sim::is_described<static_cast<void (*){}>({}{}), \"{}\", {}>", types,
      tokens.join(tokens[end] == "{" ? name : callee_start(tokens, open), open),
      is_generic ? template_arguments(tokens, first + 1) : "", tokens[name].text, bound);
  edits.insert_after(end,
                     tokens[end] == "{"
                         ? fmt::format("static_cast<void>({});", mark)
                         : fmt::format("static const bool* gpulab_kernel_{} = {};", end, mark));
}

}  // namespace

void describe_kernels(const Tokens& tokens, Edits& edits) {
  const std::vector<bool> own = own_files(tokens);
  std::vector<int> kernels;
  std::set<std::string_view> values;  // names that are somewhere neither called nor launched
  bool is_needed = false;
  for (int index = 0; index < tokens.size(); ++index) {
    if (!own[tokens[index].file] || !tokens[index].is_word()) continue;
    if (tokens[index] == "__global__") kernels.push_back(index);
    is_needed |= takes_kernel_address(tokens[index]);
    if (!tokens[after_arguments(tokens, index)].is_any({"(", "<"}))
      values.insert(tokens[index].text);
  }
  if (!is_needed) return;
  for (const int qualifier : kernels) describe(tokens, edits, qualifier, values);
}

}  // namespace simcc
