#include "variables.hpp"

#include <fmt/core.h>

#include "syntax.hpp"

namespace simcc {
namespace {

struct Variables {
  const Tokens& tokens;
  int first;
  int semicolon;
  std::vector<int> names;

  /// Whether `word` stands before the first name.
  [[nodiscard]] bool has(std::string_view word) const {
    for (int i = first; i < names.front(); ++i) {
      if (tokens[i] == word) return true;
    }
    return false;
  }
};

std::string reference(std::string_view name, const std::string& target, bool is_static,
                      Scope scope) {
  const bool bound_by_a_kernel = is_static && scope != Scope::File;
  return fmt::format("{}auto& {} = {}({});", is_static ? "static " : "", name,
                     bound_by_a_kernel ? "::gpulab_sim::bind_static" : "", target);
}

// `__shared__ float a[4], b;` becomes `struct S { float a[4], b; };` and a reference for each
// member. The struct lets the compiler work out the types.
void rewrite_shared(const Variables& declaration, Edits& edits, Scope scope) {
  const Tokens& tokens = declaration.tokens;
  const std::string type = fmt::format("gpulab_shared_{}", declaration.first);
  for (int i = declaration.first; i < declaration.names.front(); ++i) {
    if (tokens[i].is_any({"static", "extern"})) edits.erase(i);
  }
  const bool global = scope == Scope::File;
  edits.insert_before(declaration.first,
                      fmt::format("{}struct {} {{", global ? "namespace { " : "", type));
  edits.insert_after(declaration.semicolon, global ? "}; }" : "};");
  for (const int index : declaration.names) {
    const std::string_view name = tokens[index].text;
    const bool dynamic = declaration.has("extern") && tokens.match(index + 1, {"[", "]"});
    if (dynamic) edits.insert_after(index + 1, "1");
    const std::string target =
        dynamic
            ? fmt::format("::gpulab_sim::dynamic_shared_variable<decltype({0}::{1}), {0}>(\"{1}\")",
                          type, name)
            : fmt::format("::gpulab_sim::shared_variable<decltype({}::{}), {}, {}>(\"{}\")", type,
                          name, type, index, name);
    edits.insert_after(declaration.semicolon,
                       reference(name, target, scope != Scope::Function, scope));
  }
}

// A constant stays what it is, so that it can size an array. Symbol copies get a copy of it.
void add_constant_symbols(const Variables& declaration, Edits& edits, const char* space) {
  for (const int index : declaration.names) {
    edits.insert_after(declaration.semicolon,
                       fmt::format("static const bool gpulab_symbol_{0} = ::gpulab_sim::"
                                   "constant_symbol(::gpulab_sim::abi::Space::{1}, \"{2}\", {2});",
                                   index, space, declaration.tokens[index].text));
  }
}

// A template has a constant for each use, so each call such as cudaMemcpyFromSymbol adds its own.
void add_template_symbols(const Variables& declaration, Edits& edits, const char* space) {
  const Tokens& tokens = declaration.tokens;
  const std::string_view name = tokens[declaration.names.front()].text;
  for (int call = declaration.semicolon; call < tokens.size(); ++call) {
    if (!tokens[call].text.starts_with("cuda") ||
        tokens[call].text.find("Symbol") == std::string_view::npos)
      continue;
    for (int use = call + 2; use < tokens[call + 1].partner; use = tokens.after(use)) {
      if (!tokens.match(use, {name, "<"})) continue;
      const int end = skip_angles(tokens, use + 1);
      edits.insert_before(callee_start(tokens, end), "::gpulab_sim::template_symbol<");
      edits.insert_after(end - 1,
                         fmt::format(">(::gpulab_sim::abi::Space::{}, \"{}\")", space, name));
    }
  }
}

// `__device__ int a = 1;` keeps its definition under another name, as the initial value.
void rewrite_device(const Variables& declaration, Edits& edits, Scope scope) {
  const Tokens& tokens = declaration.tokens;
  const bool qualified = declaration.has("__device__") || declaration.has("__constant__");
  const bool constant_expression = declaration.has("constexpr") ||
                                   (declaration.has("const") && !declaration.has("*") &&
                                    (!qualified || tokens[declaration.names.front() + 1] != "["));
  const bool is_template = declaration.has("template");
  const char* space = declaration.has("__constant__")                ? "Constant"
                      : declaration.has("__managed__") || !qualified ? "Managed"
                                                                     : "Global";
  if (constant_expression) {
    if (qualified && scope == Scope::File && !is_template && !declaration.has("extern"))
      add_constant_symbols(declaration, edits, space);
    if (qualified && is_template && tokens[declaration.names.front() + 1] != "<")
      add_template_symbols(declaration, edits, space);
    return;
  }

  const int parameters = declaration.first + 1;
  const std::string header =
      is_template ? tokens.join(declaration.first, skip_angles(tokens, parameters)) : "";
  for (const int index : declaration.names) {
    const std::string_view name = tokens[index].text;
    if (declaration.has("extern") && !is_template) {
      edits.replace(index, fmt::format("(&{})", name));
      continue;
    }
    edits.replace(index, fmt::format("gpulab_initial_{}", name));
    if (tokens[index + 1] == "<") continue;  // it specialises only the initial value
    const std::string target = fmt::format(
        "::gpulab_sim::device_variable(::gpulab_sim::abi::Space::{0}, \"{1}\", "
        "gpulab_initial_{1}{2})",
        space, name, is_template ? template_arguments(tokens, parameters) : "");
    const bool is_static = declaration.has("static") || declaration.has("const");
    edits.insert_after(declaration.semicolon, header + reference(name, target, is_static, scope));
  }
}

}  // namespace

int rewrite_variable(const Tokens& tokens, Edits& edits, int qualifier, Scope scope) {
  const int first = declaration_start(tokens, qualifier);
  const int semicolon = statement_end(tokens, qualifier) - 1;
  const Variables declaration{tokens, first, semicolon, declared_names(tokens, first, semicolon)};
  for (int i = first; i < semicolon; ++i) {
    if (tokens[i].is_any({"__shared__", "__device__", "__constant__", "__managed__", "__host__"})) {
      edits.erase(i);
    }
  }
  if (declaration.names.empty()) return semicolon;
  if (declaration.has("__shared__")) {
    rewrite_shared(declaration, edits, scope);
  } else {
    rewrite_device(declaration, edits, scope);
  }
  return semicolon;
}

}  // namespace simcc
