#include "host_library.hpp"

#include <fmt/core.h>

#include <set>

#include "syntax.hpp"

namespace simcc {
namespace {

bool is_host_stream(const Token& name) { return name.is_any({"cout", "cerr", "clog", "cin"}); }

// nvcc accepts those that C++20 made constexpr, such as std::vector and std::sort. It then leaves
// out the host functions that they call, and with them a part of the work.
bool is_host_type(const Token& name) {
  return name.is_any({"vector",
                      "string",
                      "map",
                      "set",
                      "unordered_map",
                      "unordered_set",
                      "list",
                      "deque",
                      "queue",
                      "stack",
                      "priority_queue",
                      "function",
                      "shared_ptr",
                      "stringstream",
                      "ostringstream",
                      "mt19937",
                      "mt19937_64",
                      "random_device",
                      "default_random_engine",
                      "mutex"});
}

bool is_host_function(const Token& name) {
  return name.is_any({"sort", "stable_sort", "nth_element", "to_string", "make_shared"}) ||
         name.is_any({"rand", "srand", "drand48", "time", "exit", "abort", "qsort", "atoi",
                      "calloc", "realloc", "memcmp", "memmove", "strlen", "strcmp", "strcpy"}) ||
         name.is_any({"puts", "putchar", "fprintf", "sprintf", "snprintf", "fflush"}) ||
         name.is_any({"cudaMemcpy", "cudaMemset", "cudaMallocManaged", "cudaDeviceSynchronize"});
}

/// The names that the program may have given a meaning of its own. Too many is safe.
std::set<std::string_view> own_names(const Tokens& tokens,
                                     const std::vector<Declaration>& declarations) {
  std::set<std::string_view> names;
  for (const Declaration& each : declarations) names.insert(tokens[each.name].text);
  const std::vector<bool> own = own_files(tokens);
  for (int index = 0; index < tokens.size(); ++index) {
    if (tokens.match(index, {"namespace", "thrust"}))
      names.insert({"sort", "stable_sort", "default_random_engine"});
    const Token& before = tokens[index - 1];
    if (!own[tokens[index].file] || !tokens[index].is_word()) continue;
    if (before == "::" && tokens[index - 2] == "std") continue;
    const bool follows_type = before.is_word() && !before.is_any({"return", "else", "do", "const"});
    const bool has_value = tokens[index + 1] == "(" && tokens[index + 2] != ")";
    if (follows_type || (has_value && before.is_any({">", "*", "&"})) ||
        tokens[index + 1].is_any({"=", ",", ";", ")", "[", "]", "{", "}"})) {
      names.insert(tokens[index].text);
    }
  }
  return names;
}

/// Whether the word at `index` calls a host function, or makes or uses a host object.
bool is_host_use(const Tokens& tokens, int index, const std::set<std::string_view>& own) {
  const Token& name = tokens[index];
  if (name == "throw") return true;
  if (!name.is_word() || tokens[index - 1].is_any({".", "->"})) return false;
  const Token& space = tokens[tokens[index - 1] == "::" ? index - 2 : -1];
  if (space == "std" && tokens[index - 4] == "cuda") return false;
  if (space != "std" && own.contains(name.text)) return false;
  const Token& next = tokens[tokens[index + 1] == "<" ? skip_angles(tokens, index + 1) : index + 1];
  const bool is_made = next.is_any({"(", "{"}) || (next.is_word() && next != "const");
  // These are precompiled, so their qualifiers cannot be seen.
  if (space == "gpulab") return is_made && !name.is_any({"SourceLine", "ceil_div"});
  if (space != "std" && (space == ">" || (space.is_word() && space != "return"))) return false;
  return is_host_stream(name) || (is_host_type(name) && is_made) ||
         (is_host_function(name) && next == "(");
}

/// The token before the statement that holds `use`, if that statement is sure to reach it; or -1.
int before_statement(const Tokens& tokens, int block, int use) {
  int first = block + 1;
  while (statement_end(tokens, first) <= use) first = statement_end(tokens, first);
  bool is_sure = true;
  for (int index = first; index < use; ++index) {
    if (tokens[index] == "{" && tokens.after(index) > use) {
      const bool is_block = index == first || tokens[index - 1].is_any({")", "else", "do"});
      return is_block ? before_statement(tokens, index, use) : -1;
    }
    is_sure &= !tokens[index].is_any({"if", "else", "for", "while", "?", ":", "&&", "||"});
  }
  return is_sure ? first - 1 : -1;
}

bool has_discarded_code(const Tokens& tokens, const Declaration& function) {
  for (int index = function.body; index < function.end; ++index) {
    if (tokens.match(index, {"if", "constexpr"})) return true;
  }
  return false;
}

}  // namespace

void guard_library_uses(const Tokens& tokens, const std::vector<Declaration>& declarations,
                        Edits& edits) {
  const std::set<std::string_view> own = own_names(tokens, declarations);
  for (const Declaration& function : declarations) {
    if (!function.is_function || function.body < 0 || function.side == Side::Host) continue;
    // Where the host's library is allowed in some branches, only a branch that runs is at fault.
    const bool is_all_refused = function.side != Side::Both && !function.is_constexpr &&
                                !has_discarded_code(tokens, function);
    for (int index = function.body; index < function.end; ++index) {
      if (tokens[index].is_any({"sizeof", "decltype", "noexcept", "static_assert"})) {
        index = tokens.after(index + 1) - 1;
      } else if (tokens[index].is_any({"typedef", "using"})) {
        index = statement_end(tokens, index) - 1;
      } else if (is_host_use(tokens, index, own)) {
        const int place =
            is_all_refused ? function.body : before_statement(tokens, function.body, index);
        if (place < 0) continue;
        const int first = tokens[index - 2].is_any({"std", "gpulab"}) ? index - 2 : index;
        edits.insert_after(place,
                           fmt::format("{}::gpulab_sim::uses_host_library(\"{}\");",
                                       line_marker(tokens, index), tokens.join(first, index + 1)));
      }
    }
  }
}

}  // namespace simcc
