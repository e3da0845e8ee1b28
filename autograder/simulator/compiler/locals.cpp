#include "locals.hpp"

#include <fmt/core.h>

#include "syntax.hpp"

namespace simcc {
namespace {

constexpr int margin_bytes = 512;

bool opens_class(const Tokens& tokens, int brace) {
  for (int i = brace - 1; !tokens[i].is_end() && !tokens[i].is_any({";", "{", "}"}); --i) {
    if (tokens[i].is_any({"struct", "class", "union", "enum"})) return true;
    if (tokens[i] != ")") continue;
    i = tokens[i].partner - 1;
    if (skip_specifier(tokens, i) == i) return false;
  }
  return false;
}

/// Whether the tokens from `first` up to `name` can only be the type of an ordinary local.
bool is_plain_type(const Tokens& tokens, int first, int name) {
  if (!tokens[first].is_word() && tokens[first] != "::") return false;
  int index = first;
  while (index < name) {
    const Token& token = tokens[index];
    if (token.is_any({"return", "goto", "delete", "throw", "else", "do", "if", "for", "while",
                      "new", "using", "typedef", "static", "extern", "constexpr", "__shared__",
                      "case"})) {
      return false;
    }
    if (const int next = skip_specifier(tokens, index); next != index) {
      index = next;
    } else if (token == "<") {
      index = skip_angles(tokens, index);
    } else if (token.is_word() || token.is_any({"::", "*"})) {
      ++index;
    } else {
      return false;
    }
  }
  return index == name && name > first && tokens[name] != "auto" &&
         !tokens[name - 1].is_any({"::", "struct", "class", "union", "enum"});
}

int after_extents(const Tokens& tokens, int name) {
  int index = name + 1;
  while (tokens[index] == "[") index = tokens.after(index);
  return index;
}

int count_extents(const Tokens& tokens, int name) {
  int count = 0;
  for (int i = name + 1; tokens[i] == "["; i = tokens.after(i)) ++count;
  return count;
}

/// Whether the variable may have a constructor, and can become a reference.
bool may_be_class(const Tokens& tokens, int first, int name, int close) {
  for (int i = first; i < name; ++i) {
    if (tokens[i].is_any(
            {"*", "(", "register", "float", "double", "int", "unsigned", "long", "bool"}))
      return false;
  }
  for (int i = name; i < close; ++i) {
    if (tokens.match(i, {"decltype", "(", tokens[name].text}) ||
        tokens.match(i, {"return", tokens[name].text, ";"}))  // which would then copy it
      return false;
  }
  return true;
}

/// The name before the parentheses around the token at `index`.
const Token& called_around(const Tokens& tokens, int index) {
  int name = find_any(tokens, index, {")", ";"});
  name = tokens[name].partner - 1;
  if (tokens[name] == ">") {
    while (!tokens[name].is_end() && tokens[name] != "<") --name;
    --name;
  }
  return tokens[name];
}

}  // namespace

// There its size is known, and its indices are checked as they are here.
bool Locals::takes_array_by_reference(std::string_view function) {
  if (!taking_arrays_) {
    taking_arrays_.emplace();
    for (int i = 0; i < tokens_.size(); ++i) {
      if (tokens_.match(i, {"(", "&"}) && tokens_.match(i + 3, {")", "["}))
        taking_arrays_->insert(called_around(tokens_, i).text);
    }
  }
  return taking_arrays_->contains(function);
}

bool Locals::becomes_pointer(int name, int semicolon, int close) {
  const int rank = count_extents(tokens_, name);
  bool found = false;
  for (int i = name + 1; i < close && rank > 0; ++i) {
    if (tokens_[i] != tokens_[name].text || tokens_[i - 1].is_any({".", "->", "::"})) continue;
    if (i < semicolon || tokens_[i - 2] == "decltype") return false;  // it must keep its name
    found |= tokens_[i - 1] == "&" || (count_extents(tokens_, i) < rank && tokens_[i - 1] != ":" &&
                                       !takes_array_by_reference(called_around(tokens_, i).text));
  }
  return found;
}

// The compiler's own check allows one past the end where it takes an element's address, as it does
// to copy a struct or to pass a reference.
void Locals::check_last_indices(int name, int close) {
  const int rank = count_extents(tokens_, name);
  for (int i = name + 1; i < close && rank > 0; ++i) {
    if (tokens_[i] != tokens_[name].text || count_extents(tokens_, i) != rank ||
        !tokens_[i - 1].is_any({"(", ")", ",", ";", "{", "}", "=", "else"})) {
      continue;
    }
    const int last = after_extents(tokens_, i) - 1;
    if (!tokens_[last + 1].is_any({"=", ",", ")", ";"}) || !checked_.insert(last).second) continue;
    edits_.insert_after(tokens_[last].partner,
                        fmt::format("::gpulab_sim::checked_index<decltype({0}), {1}>(\"{0}\",",
                                    tokens_[i].text, rank - 1));
    edits_.insert_before(last, ")");
  }
}

void Locals::watch_declaration(int first, int semicolon, int close) {
  const std::vector<int> names = declared_names(tokens_, first, semicolon);
  if (names.empty() || !is_plain_type(tokens_, first, names.front())) return;
  for (const int index : names) {
    const Token& next = tokens_[after_extents(tokens_, index)];
    if (!next.is_any({",", ";", "=", "{"})) return;
    // A later initialiser of the same statement may set it, through a reference.
    bool unset = next.is_any({",", ";"});
    for (int i = index + 1; i < semicolon; ++i) unset &= tokens_[i] != tokens_[index].text;
    const std::string_view name = tokens_[index].text;
    const bool needs_margin = becomes_pointer(index, semicolon, close);
    if (!needs_margin) check_last_indices(index, close);
    if (needs_margin) {
      edits_.replace(index, fmt::format("gpulab_array_{}", name));
      edits_.insert_after(semicolon,
                          fmt::format("::gpulab_sim::Local<decltype(gpulab_array_{0}), {1}, {2}> "
                                      "gpulab_local_{0}(gpulab_array_{0}, \"{0}\"); "
                                      "auto& {0} = gpulab_local_{0}.place_of(gpulab_array_{0});",
                                      name, unset, margin_bytes));
    } else if (unset && names.size() == 1 && may_be_class(tokens_, first, index, close)) {
      edits_.insert_before(first, "typedef");
      edits_.replace(index, fmt::format("gpulab_type_{}", name));
      edits_.insert_after(
          semicolon,
          fmt::format("::gpulab_sim::LocalObject<gpulab_type_{0}> gpulab_local_{0}(\"{0}\"); "
                      "gpulab_type_{0}& {0} = gpulab_local_{0}.value;",
                      name));
    } else if (unset) {
      edits_.insert_after(
          semicolon,
          fmt::format("::gpulab_sim::Local<decltype({0}), true> gpulab_local_{0}({0}, \"{0}\");",
                      name));
    }
  }
}

// `for (int i; ...)` has room for no second statement, so the declaration moves before the loop.
void Locals::watch_counter(int keyword) {
  const int name = find_any(tokens_, keyword + 2, {";", ")"}) - 1;
  if (tokens_[name + 1] != ";" || !tokens_[name].is_word() ||
      !is_plain_type(tokens_, keyword + 2, name))
    return;
  edits_.insert_before(
      keyword, fmt::format("if ({0}; false) {{}} else if (::gpulab_sim::Local<decltype({1}), true> "
                           "gpulab_local_{1}({1}, \"{1}\"); false) {{}} else",
                           tokens_.join(keyword + 2, name + 1), tokens_[name].text));
  edits_.replace(keyword + 2, name + 1, "");
}

void Locals::watch_block(int open, int function) {
  const int close = tokens_[open].partner;
  if (opens_class(tokens_, open)) return;
  // A jump may cross a declaration only if nothing is initialised there.
  if (tokens_[tokens_[open - 1].partner - 1] == "switch") return;
  int first_jump = close;
  for (int i = tokens_[function].partner; i > function; --i) {
    if (tokens_[i] == "goto") first_jump = i > close ? function : i;
    if (first_jump == function) break;
  }
  for (int first = open + 1; first < first_jump;) {
    const int end = statement_end(tokens_, first);
    if (tokens_[end - 1] == ";") watch_declaration(first, end - 1, close);
    for (int i = first; i < end; i = tokens_.after(i)) {
      if (tokens_[i] == "for") watch_counter(i);
    }
    first = end;
  }
}

}  // namespace simcc
