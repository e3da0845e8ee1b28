#include "host_functions.hpp"

#include <fmt/core.h>

namespace simcc {
namespace {

std::string function_name(const Tokens& tokens, int name) {
  if (tokens[name] == "[") return "a lambda";
  int end = name + 1;
  if (tokens[name] == "operator") {
    for (++end; !tokens[end].is_end() && tokens[end] != "(";) ++end;
  }
  return fmt::format("`{}`", tokens.join(tokens[name - 1] == "~" ? name - 1 : name, end));
}

}  // namespace

void guard_functions(const Tokens& tokens, const std::vector<Declaration>& declarations,
                     SourceFacts facts, bool uses_thrust, Edits& edits) {
  const bool host_takes_device_branches = facts.for_host != nullptr;
  for (const Declaration& function : declarations) {
    if (!function.is_function || function.body < 0) continue;
    const bool is_operator = tokens[function.name] == "operator";
    const Token& symbol = tokens[function.name + 1];
    const bool is_functor = tokens[function.name] == "[" || (is_operator && symbol == "(");
    const auto insert = [&](const std::string& text) { edits.insert_after(function.body, text); };
    if (uses_thrust && is_functor && function.side != Side::Host) {
      insert("const ::gpulab_sim::DeviceFunctor gpulab_functor;");
    }

    // nvcc is told to run constexpr functions on both sides. The device has a `new` of its own.
    if (function.is_constexpr || facts.hides_qualifiers ||
        (is_operator && symbol.is_any({"new", "delete", "\"\""}))) {
      continue;
    }
    const std::string name = function_name(tokens, function.name);
    // The host makes a __device__ variable here, and nvcc allows that an empty constructor.
    const bool is_empty = tokens[function.body + 1] == "}";
    if (function.side == Side::Host) {
      const bool computes = is_functor || (is_operator && !symbol.is_word() && symbol != "=");
      insert(fmt::format("::gpulab_sim::host_only(\"{}\", {});", name, computes));
    } else if (function.side == Side::Device && !host_takes_device_branches && !is_empty) {
      insert(fmt::format("::gpulab_sim::device_only(\"{}\");", name));
    }
  }
}

}  // namespace simcc
