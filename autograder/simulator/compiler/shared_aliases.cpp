#include "shared_aliases.hpp"

#include <fmt/core.h>

#include <set>

#include "syntax.hpp"

namespace simcc {
namespace {

bool is_element(const Tokens& tokens, int name) {
  const Token& before = tokens[name - 1];
  return tokens[name + 1] == "[" && tokens[name + 2] != "]" &&
         tokens[tokens.after(name + 1)] != "[" && !before.is_any({".", "->", "::", "&"}) &&
         (!before.is_word() || before.is_any({"return", "else"}));
}

}  // namespace

void mark_shared_aliases(const Tokens& tokens, Edits& edits) {
  std::set<std::string_view> names;
  std::set<int> uses;
  for (int index = 0; index < tokens.size(); ++index) {
    if (tokens[index] != "__shared__") continue;
    const int semicolon = statement_end(tokens, index) - 1;
    for (const int name : declared_names(tokens, index, semicolon)) {
      if (!tokens.match(name + 1, {"[", "]"})) continue;
      names.insert(tokens[name].text);
      const int end = find_any(tokens, semicolon, {"}"});
      for (int i = semicolon; i < end; ++i) {
        if (tokens[i] == tokens[name].text && is_element(tokens, i)) uses.insert(i);
      }
    }
  }
  if (names.size() < 2) return;
  for (const int use : uses) {
    const int close = tokens[use + 1].partner;
    edits.insert_before(use, fmt::format("::gpulab_sim::aliased<{}>(\"{}\",",
                                         tokens[close + 1] == "=", tokens[use].text));
    edits.insert_after(close, ")");
  }
}

}  // namespace simcc
