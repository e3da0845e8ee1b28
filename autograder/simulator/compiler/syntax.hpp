// As much of C++'s grammar as the rewriter needs. Arguments and results are token indices, and
// malformed source gives some harmless answer, so that the compiler can explain it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tokens.hpp"

namespace simcc {

/// The token after an attribute or the like that starts at `index`; otherwise `index`.
int skip_specifier(const Tokens& tokens, int index);

/// The token after the template arguments that open at `index`.
int skip_angles(const Tokens& tokens, int index);

/// The `<` that matches the `>` at `index`.
int opening_angle(const Tokens& tokens, int index);

/// The first of these tokens from `index` on, outside brackets.
int find_any(const Tokens& tokens, int index, std::initializer_list<std::string_view> choices);

/// Whether `name` stands in the parameter list that ends at `close`.
bool has_parameter(const Tokens& tokens, int close, std::string_view name);

/// One past the last token of the statement that starts at `first`.
int statement_end(const Tokens& tokens, int first);

/// The first token of the declaration in which `qualifier` stands.
int declaration_start(const Tokens& tokens, int qualifier);

/// Whether `qualifier` belongs to a function or lambda, as opposed to a variable.
bool declares_function(const Tokens& tokens, int qualifier);

/// The `{` of that function's body, if it has one.
std::optional<int> function_body(const Tokens& tokens, int qualifier);

/// The names that a variable declaration introduces.
std::vector<int> declared_names(const Tokens& tokens, int first, int semicolon);

/// The first token of a parameter, and the one after its last, without any default value.
using Parameter = std::pair<int, int>;
std::vector<Parameter> split_parameters(const Tokens& tokens, int open, int close);

/// `<T, N>` for `<class T, int N = 4>`. From a parameter with no name on, all are left out.
std::string template_arguments(const Tokens& tokens, int open);

/// The first token of the kernel's name (or other expression) that ends before `chevrons`.
int callee_start(const Tokens& tokens, int chevrons);

/// The first `>` of the >>> that closes the <<< at `chevrons`.
std::optional<int> closing_chevrons(const Tokens& tokens, int chevrons);

}  // namespace simcc
