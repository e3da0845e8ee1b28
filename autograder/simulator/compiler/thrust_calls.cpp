#include "thrust_calls.hpp"

#include <fmt/core.h>

#include "syntax.hpp"

namespace simcc {
namespace {

// In a frame of its own, such an algorithm needs none of its caller's variables. Others take a
// value by reference, or work in the place of their result.
bool works_on_copies(const Token& name) {
  return name.is_any({"for_each", "for_each_n", "transform", "transform_if", "tabulate", "generate",
                      "generate_n", "reduce", "transform_reduce", "inner_product", "reduce_by_key",
                      "count_if", "all_of", "any_of", "none_of", "copy_if"}) ||
         name.text.ends_with("sort") || name.text.ends_with("sort_by_key") ||
         name.text.ends_with("_scan");
}

}  // namespace

bool mark_thrust_call(const Tokens& tokens, Edits& edits, int keyword, int brace) {
  const Token& name = tokens[keyword + 9];
  if (!tokens.match(keyword + 1,
                    {"thrust", "::", "system", "::", "detail", "::", "generic", "::"}) ||
      !tokens[brace - 1].is_any({")", "const"}) || name == "select_system") {
    return false;
  }
  const int open = tokens[brace - 1].partner;
  const auto takes = [&](std::string_view word) { return has_parameter(tokens, brace - 1, word); };
  const std::string call = fmt::format("gpulab_call_{}", keyword);
  std::string text =
      fmt::format("const ::gpulab_sim::LibraryCall {}{{\"thrust::{}\"", call, name.text);
  if (!takes("exec")) {
    edits.insert_before(keyword, text + "};");
    return true;
  }

  const bool has_own_frame = tokens[open - 1] == name.text && works_on_copies(name);
  if (has_own_frame) edits.insert_before(open - 1, "__attribute__((noinline))");
  text += fmt::format(", ::gpulab_sim::side_of<::std::remove_cvref_t<decltype(exec)>>, {}}};",
                      has_own_frame ? "__builtin_frame_address(0)" : "nullptr");
  for (const char* iterator : {"first", "result"}) {
    if (!takes("first") || !takes("last") || !takes(iterator)) continue;
    text += fmt::format(
        "if constexpr (::std::is_pointer_v<decltype({0})>) if (first != last) {1}.uses({0});",
        iterator, call);
  }
  edits.insert_before(keyword, text);
  return true;
}

}  // namespace simcc
