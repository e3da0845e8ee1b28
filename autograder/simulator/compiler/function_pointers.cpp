#include "function_pointers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntax.hpp"

namespace simcc {
namespace {

/// The bracket that `index` stands in.
int enclosing_bracket(const Tokens& tokens, int index) {
  for (--index; index >= 0 && tokens[index].partner < index; --index) {
    if (tokens[index].partner >= 0) index = tokens[index].partner;
  }
  return index;
}

/// Whether the name is a whole argument or value, and so declares nothing.
bool is_plain_value(const Tokens& tokens, int name) {
  const Token& before = tokens[tokens[name - 1] == "&" ? name - 2 : name - 1];
  if (!tokens[name + 1].is_any({",", ")", ";", "}", ":"})) return false;
  if (!before.is_any({",", "{"})) return before.is_any({"(", "=", "?", ":", "return"});
  const int bracket = enclosing_bracket(tokens, name);
  for (int index = bracket + 1; index < name; index = tokens.after(index)) {
    if (tokens[index] != "<") continue;
    const int end = skip_angles(tokens, index);
    if (end > name && tokens[end - 1] == ">") return false;  // a template's argument
  }
  if (tokens[bracket] == "(") return true;
  const bool is_list = tokens[bracket] == "{" && tokens[tokens.after(bracket) - 2] != ";";
  return is_list && tokens[declaration_start(tokens, bracket)] != "enum";
}

bool is_evaluated_by_host(const Tokens& tokens, const std::vector<Declaration>& declarations,
                          int use) {
  const auto inner = std::find_if(declarations.rbegin(), declarations.rend(),
                                  [&](const auto& d) { return d.first <= use && use < d.end; });
  if (inner == declarations.rend() || inner->side != Side::Host || inner->is_constexpr)
    return false;
  for (int index = use; index >= inner->first && tokens[index] != ";"; --index) {
    if (tokens[index].is_any({"constexpr", "decltype", "template"})) return false;
  }
  return !inner->is_member || inner->is_function;
}

}  // namespace

void mark_host_function_pointers(const Tokens& tokens, const std::vector<Declaration>& declarations,
                                 Edits& edits) {
  struct Function {
    int name;
    bool is_clear;
    std::vector<int> uses;
  };
  std::map<std::string_view, Function> functions;
  for (const Declaration& each : declarations) {
    if (!each.is_function || !tokens[each.name].is_word()) continue;
    const bool is_clear = (each.side == Side::Device || each.side == Side::Both) &&
                          !each.is_member && tokens[each.first] != "template";
    const auto [known, is_new] =
        functions.try_emplace(tokens[each.name].text, Function{each.name, is_clear, {}});
    if (!is_new) known->second.is_clear = false;
  }

  const std::vector<bool> own = own_files(tokens);
  for (int index = 0; index < tokens.size(); ++index) {
    if (!own[tokens[index].file]) continue;
    const auto found = functions.find(tokens[index].text);
    if (found == functions.end() || index == found->second.name) continue;
    Function& function = found->second;
    const Token& before = tokens[index - 1];
    if (tokens[index + 1] == "(") {
      function.is_clear &= !before.is_word() || before.is_any({"return", "else"});
    } else if (!function.is_clear || index < function.name || !is_plain_value(tokens, index)) {
      function.is_clear = false;
    } else if (is_evaluated_by_host(tokens, declarations, index)) {
      function.uses.push_back(index);
    }
  }

  for (const auto& [name, function] : functions) {
    if (!function.is_clear) continue;
    for (const int use : function.uses) {
      edits.insert_before(use, fmt::format("::gpulab_sim::HostAddress<{}>::", name));
      edits.replace(use, "call");
    }
  }
}

}  // namespace simcc
