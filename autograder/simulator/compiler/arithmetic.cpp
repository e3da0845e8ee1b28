#include "arithmetic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntax.hpp"

namespace simcc {
namespace {

constexpr int division_instructions = 16;   // a GPU has no instruction that divides
constexpr int conversion_instructions = 4;  // between integers and floats
constexpr int loop_instructions = 3;        // step, compare and branch

/// What a call takes, in instructions. The unit for special functions is an eighth as wide as the
/// others, so each use of it counts as 8.
int function_cost(std::string_view name) {
  static const std::map<std::string_view, int> costs = {
      {"min", 1},    {"max", 1},    {"fmin", 1},    {"fmax", 1},   {"abs", 1},     {"fma", 1},
      {"floor", 2},  {"__popc", 4}, {"__clz", 4},   {"__exp", 8},  {"__log", 8},   {"__sin", 8},
      {"__cos", 8},  {"exp2", 8},   {"rsqrt", 8},   {"sqrt", 10},  {"exp", 10},    {"__pow", 16},
      {"tanh", 20},  {"log", 25},   {"log2", 25},   {"sin", 25},   {"cos", 25},    {"erf", 25},
      {"hypot", 25}, {"tan", 35},   {"atan", 35},   {"atan2", 45}, {"sincos", 35}, {"pow", 60},
      {"erfc", 45},  {"asin", 30},  {"acos", 30},   {"cbrt", 20},  {"log10", 25},  {"log1p", 25},
      {"expm1", 25}, {"fmod", 40},  {"normcdf", 60}};
  auto found = costs.find(name);
  if (found == costs.end() && name.ends_with('f'))
    found = costs.find(name.substr(0, name.size() - 1));
  return found == costs.end() ? 0 : found->second;
}

bool is_type_word(const Token& token) {
  return token.is_any({"const", "auto", "void", "bool", "char", "short", "int", "long", "unsigned",
                       "float", "double", "half", "size_t"});
}

bool is_double_literal(const Token& token) {
  return token.kind == TokenKind::Literal && token.text.find('.') != token.text.npos &&
         token.text.find_first_of("fF\"'") == token.text.npos;
}

/// Braces that initialise something can follow a bracket too, but hold no statement.
bool starts_lambda_body(const Tokens& tokens, int index) {
  if (tokens[index] != "{" || !tokens[index - 1].is_any({")", "]", "mutable"})) return false;
  for (int i = index; i < tokens[index].partner; ++i) {
    if (tokens[i] == ";") return true;
  }
  return false;
}

/// Whether a `for` loop, with semicolons at `test` and `step`, ends only by the variable it steps.
bool has_known_length(const Tokens& tokens, int test, int step) {
  const Token& counter = tokens[tokens[step + 1].is_word() ? step + 1 : step + 2];
  return find_any(tokens, test + 1, {"&&", ";"}) == step &&
         find_any(tokens, test + 1, {counter.text, ";"}) < step;
}

bool is_conversion(const Tokens& tokens, int index) {
  return tokens.match(index, {"static_cast", "<", "float", ">"}) ||
         tokens.match(index, {"float", "("}) ||
         (tokens.match(index, {"(", "float", ")"}) && tokens[index - 1] != "sizeof");
}

/// What the compiler works out, or what only declares.
bool costs_nothing(const Tokens& tokens, int first) {
  return tokens[first].is_any({"constexpr", "static", "extern", "__shared__", "using", "typedef",
                               "struct", "class", "union", "enum", "static_assert", "asm",
                               "__asm__"});
}

}  // namespace

void Arithmetic::Count::add(const Count& other) {
  on_values += other.on_values;
  on_doubles += other.on_doubles;
  on_indices += other.on_indices;
  in_a_chain += other.in_a_chain;
}

void Arithmetic::note_names(int first, int end) {
  doubles_.clear();
  longs_.clear();
  for (int i = first; i < end; ++i) {
    if (!tokens_[i].is_any({"double", "long", "size_t", "int64_t", "uint64_t"})) continue;
    int name = i + 1;
    while (tokens_[name].is_any({"*", "&", "const", "__restrict__"})) ++name;
    while (tokens_[name].is_word() && !is_type_word(tokens_[name])) {
      (tokens_[i] == "double" ? doubles_ : longs_).insert(tokens_[name].text);
      name = find_any(tokens_, name, {",", ";", ")"});
      name += tokens_[name] == "," ? 1 : 0;
    }
  }
  for (int& i = noted_until_; i < end; ++i) {
    if (tokens_.files()[tokens_[i].file].system) continue;
    if (tokens_[i] == "constexpr") {
      constants_.insert(tokens_[find_any(tokens_, i, {"=", "(", ";"}) - 1].text);
    } else if (tokens_.match(i, {"template", "<"})) {
      for (int j = i + 2, close = skip_angles(tokens_, i + 1); j < close; ++j) {
        if (tokens_[j].is_word()) constants_.insert(tokens_[j].text);
      }
    }
  }
}

bool Arithmetic::is_constant(int index) const {
  return tokens_[index].kind == TokenKind::Literal || constants_.contains(tokens_[index].text);
}

bool Arithmetic::are_constant(int first, int end) const {
  for (int i = first; i < end; ++i) {
    if (tokens_[i].is_word() && !is_constant(i)) return false;
  }
  return true;
}

/// One that takes an instruction, as opposed to a sign, a pointer's star or a sum of constants.
bool Arithmetic::is_operator(int index) const {
  const Token& token = tokens_[index];
  const Token& before = tokens_[index - 1];
  if (token.is_any({"++", "--", "?", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="})) return true;
  const bool follows_value = (before.is_word() && !is_type_word(before) && before != "return") ||
                             before.kind == TokenKind::Literal || before.is_any({")", "]"});
  return token.is_any({"+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "<=", ">=", "==", "!="}) &&
         follows_value && !tokens_[index + 1].is_any({")", ","}) &&
         !(is_constant(index - 1) && is_constant(index + 1));
}

// A product and a sum make one instruction, so they count as the more frequent of the two.
// Comparisons and operations on bits have a unit of their own, which is half as wide.
Arithmetic::Count Arithmetic::count_expression(int first, int end, bool is_index) {
  Count count;
  int sums = 0;
  int products = 0;
  int others = 0;
  int calls = 0;  // and divisions
  bool has_double = false;
  int words = 1;  // an integer of 64 bits takes two instructions
  for (int i = first; i < end; ++i) {
    const Token& token = tokens_[i];
    has_double |= doubles_.contains(token.text) || is_double_literal(token);
    if (longs_.contains(token.text)) words = 2;
    if (is_conversion(tokens_, i)) calls += conversion_instructions;
    if (token == "[" && token.partner > i) {
      count.add(count_expression(i + 1, token.partner, true));
      i = token.partner;
    } else if (starts_lambda_body(tokens_, i)) {
      mark_body(i, {});
      i = token.partner;
    } else if (token == "<" &&
               (tokens_[i - 1].text.ends_with("_cast") || is_type_word(tokens_[i + 1]))) {
      i = std::max(i, skip_angles(tokens_, i) - 1);
    } else if (token.is_word() && tokens_[i + 1] == "(") {
      const int cost = function_cost(token.text);
      (cost == 1 && !token.is_any({"fma", "fmaf"}) ? others : calls) += cost;
      is_index &= cost == 0;  // a compiler cannot turn this into a step from the last one
    } else if (!is_operator(i)) {
      continue;
    } else if (token.is_any({"/", "%", "/=", "%="})) {
      const bool is_cheap = is_constant(i + 1);
      const bool is_on_integers = token.is_any({"%", "%="});
      (is_cheap || is_on_integers ? others : calls) += is_cheap ? 1 : division_instructions;
    } else {
      ++(token.is_any({"*", "*="})              ? products
         : token.is_any({"+", "-", "+=", "-="}) ? sums
                                                : others);
    }
  }
  // A function is a series of steps, each of which needs the last. On doubles, it has twice as
  // many.
  if (has_double) calls *= 2;
  if (!is_index) count.in_a_chain += calls;
  (is_index     ? count.on_indices
   : has_double ? count.on_doubles
                : count.on_values) +=
      words * std::max(std::max(sums, products) + others + calls, 2 * others);
  return count;
}

// In a loop, only a variable that is made from its own last value holds up the next iteration.
Arithmetic::Count Arithmetic::count_statement(int first, int end) {
  if (costs_nothing(tokens_, first)) return {};
  const int equals = find_any(tokens_, first, {"=", ";", "}"});
  const bool declares =
      is_type_word(tokens_[first]) || (tokens_[first + 1].is_word() && tokens_[first] != "return");
  if (tokens_[first] == "const" && tokens_[equals] == "=" && are_constant(equals, end)) {
    constants_.insert(tokens_[equals - 1].text);
    return {};
  }
  Count count = count_expression(declares ? equals : first, end, false);
  if (tokens_[first + 1].is_any({"+=", "-=", "*="})) ++count.in_a_chain;
  for (int i = first + 2; i < end && tokens_[first + 1] == "="; ++i) {
    if (tokens_[i] == tokens_[first].text) count.in_a_chain = count.on_values + count.on_doubles;
  }
  return count;
}

/// For a loop that cannot be unrolled, so that each iteration waits for its test.
Arithmetic::Count Arithmetic::count_loop_test(int first, int end) {
  Count count = count_expression(first, end, false);
  count.in_a_chain = count.on_values + count.on_doubles;
  count.on_values += 1;  // for the branch
  count.waits_for_loads = true;
  return count;
}

/// Marks the bodies of an if, a switch or a loop, and returns what it takes to get there.
Arithmetic::Count Arithmetic::mark_control(int keyword) {
  Count iteration = {.on_indices = loop_instructions, .waits_for_loads = true};
  if (tokens_[keyword] == "do") return mark_body(keyword + 1, iteration), Count();
  const bool is_settled = tokens_[keyword + 1] == "constexpr";
  const int open = keyword + (is_settled ? 2 : 1);
  const int body = tokens_.after(open);
  if (tokens_[keyword] == "for") {
    // nvcc unrolls a loop only if its step is a constant, or if it is asked to.
    const bool has_variable_step = tokens_[body - 2].is_word() && !is_constant(body - 2) &&
                                   !tokens_[body - 3].is_any({"++", "--", ":"});
    iteration.waits_for_loads = has_variable_step && tokens_[keyword].unroll == 0;
    const int test = find_any(tokens_, open + 1, {";", ")"});
    const int step = find_any(tokens_, test + 1, {";", ")"});
    if (tokens_[test] == ";" && tokens_[step] == ";" && !has_known_length(tokens_, test, step))
      iteration = count_loop_test(test + 1, step);
    // Once a loop with constant bounds is unrolled, its counter is a constant too.
    const int equals = find_any(tokens_, open + 1, {"=", ":", ";"});
    const auto outer_constants = constants_;
    constants_.insert(tokens_[equals - 1].text);
    if (tokens_[equals] != "=" || !are_constant(equals, body)) constants_ = outer_constants;
    mark_body(body, iteration);
    constants_ = outer_constants;
    return {};
  }

  if (tokens_[keyword] == "while") return mark_body(body, count_loop_test(open, body)), Count();
  const Count condition = is_settled ? Count() : count_expression(open, body, false);
  mark_body(body, {});
  if (const int after = statement_end(tokens_, body);
      tokens_[keyword] == "if" && tokens_[after] == "else")
    mark_body(after + 1, {});
  return condition;
}

// A run's mark stands before its heaviest statement, whose line then gets the cost.
void Arithmetic::mark_statements(int first, int end, Count pending, bool has_braces) {
  int heaviest = first;
  int most = -1;
  const auto mark_run = [&] {
    if (pending.total() > 0 && most >= 0) {
      const std::string call = fmt::format(
          "::gpulab_sim::arithmetic({}, {}, {}, {}, {})", pending.on_values, pending.on_doubles,
          pending.on_indices, pending.in_a_chain, pending.waits_for_loads);
      edits_.insert_before(heaviest, has_braces ? call + ";" : "if (" + call + "; false) {} else");
    }
    pending = {};
    most = -1;
  };
  for (int at = first; at < end;) {
    const Token& token = tokens_[at];
    if (token == "case" || (token.is_word() && tokens_[at + 1] == ":")) {
      mark_run();
      at = find_any(tokens_, at, {":"}) + 1;
      continue;
    }
    const int next = std::max(at + 1, statement_end(tokens_, at));
    const bool branches = token.is_any({"if", "for", "while", "do", "switch"});
    if (token == "{") mark_body(at, {});
    const Count own = branches       ? mark_control(at)
                      : token == "{" ? Count()
                                     : count_statement(at, next);
    pending.add(own);
    if (own.total() > most) {
      most = own.total();
      heaviest = at;
    }
    if (branches) mark_run();
    at = next;
  }
  mark_run();
}

void Arithmetic::mark_body(int first, Count pending) {
  if (tokens_[first] == "{")
    return mark_statements(first + 1, tokens_[first].partner, pending, true);
  mark_statements(first, statement_end(tokens_, first), pending, false);
}

void Arithmetic::mark_function(int qualifier, int body) {
  if (tokens_.files()[tokens_[body].file].system) return;
  note_names(qualifier, tokens_.after(body));
  const auto outer_constants = constants_;
  mark_body(body, {});
  constants_ = outer_constants;
}

}  // namespace simcc
