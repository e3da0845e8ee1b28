#include "recursion.hpp"

#include <fmt/core.h>

#include "syntax.hpp"

namespace simcc {
namespace {

// nvcc makes a jump of such a call.
bool is_tail_call(const Tokens& tokens, int name, int body) {
  int next = tokens.after(name + 1);
  if (tokens[next] != ";") return false;
  if (tokens[name - 1] == "return") return true;
  if (!tokens[name - 1].is_any({";", "{", "}", ")", "else"})) return false;
  while (next < tokens[body].partner && tokens[next + 1] == "}") ++next;
  return next == tokens[body].partner;
}

}  // namespace

void Recursion::visit_function(int qualifier, std::optional<int> body) {
  int open = qualifier;
  while (!tokens_[open].is_end() && !tokens_[open].is_any({"(", ";", "{"}))
    open = std::max(open + 1, skip_specifier(tokens_, open));
  // The qualifier is a macro of a system header, and so counts as that header's anywhere.
  if (tokens_.files()[tokens_[open].file].system) return;
  const Token& name = tokens_[open - 1];
  if (tokens_[open] != "(" || !name.is_word() || name.is_any({"__device__", "operator"})) return;
  unfinished_.insert(name.text);
  if (!body) return;

  int calls = 0;
  for (int i = *body; i < tokens_[*body].partner; ++i) {
    if (tokens_[i + 1] == "(" && unfinished_.contains(tokens_[i].text) &&
        !is_tail_call(tokens_, i, *body))
      ++calls;
  }
  unfinished_.erase(name.text);
  if (calls > 0) {
    edits_.insert_after(
        *body,
        fmt::format("const ::gpulab_sim::RecursiveCall gpulab_recursion(__PRETTY_FUNCTION__, {});",
                    calls > 1));
  }
}

}  // namespace simcc
