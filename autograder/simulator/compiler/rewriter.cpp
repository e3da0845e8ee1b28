#include "rewriter.hpp"

#include <fmt/core.h>

#include <set>

#include "arch_on_host.hpp"
#include "assembly.hpp"
#include "function_pointers.hpp"
#include "host_library.hpp"
#include "kernel_types.hpp"
#include "locals.hpp"
#include "loops.hpp"
#include "recursion.hpp"
#include "shared_aliases.hpp"
#include "syntax.hpp"
#include "thrust_calls.hpp"
#include "variables.hpp"

namespace simcc {
namespace {

std::string string_literal(std::string_view text) {
  return fmt::format("R\"gpulab({})gpulab\"", text);
}

// Of any two pointers among the parameters, at least one is __restrict__.
bool has_restricted_pointers(const Tokens& tokens, int first, int body) {
  int pointers = 0;
  int restricted = 0;
  for (int i = first; i < body; ++i) {
    if (tokens[i] == "*") ++pointers;
    if (tokens[i].is_any({"__restrict__", "__restrict"})) ++restricted;
  }
  return restricted > 0 && pointers > 1 && restricted + 1 >= pointers;
}

class Rewriter {
 public:
  explicit Rewriter(const Tokens& tokens) : tokens_(tokens), edits_(tokens) {}

  std::string run(SourceFacts facts) {
    for (int index = 0; index < tokens_.size(); ++index) index = visit(index);
    if (has_device_code_ || uses_thrust_) keep_sides_apart(facts);
    mark_shared_aliases(tokens_, edits_);
    describe_kernels(tokens_, edits_);
    const std::string ending =
        facts.for_host != nullptr ? report_arch_on_host(tokens_, *facts.for_host, edits_) : "";
    std::string text = edits_.apply() + ending;
    if (subscripts_.empty()) return text;
    return text + fmt::format(
                      "\nstatic const ::gpulab_sim::abi::Subscript gpulab_subscripts[] = {{{}}};\n"
                      "static const bool gpulab_has_subscripts = ::gpulab_sim::abi::add_subscripts("
                      "gpulab_subscripts, sizeof gpulab_subscripts / sizeof *gpulab_subscripts);\n",
                      subscripts_);
  }

 private:
  void keep_sides_apart(SourceFacts facts) {
    const std::vector<Declaration> declarations = own_declarations(tokens_);
    guard_functions(tokens_, declarations, facts, uses_thrust_, edits_);
    guard_library_uses(tokens_, declarations, edits_);
    if (!facts.hides_qualifiers) mark_host_function_pointers(tokens_, declarations, edits_);
  }

  // Each of these takes a token's index and returns that of the last token that it dealt with.

  int visit(int index) {
    const Token& token = tokens_[index];
    if (token.is_any({"{", "}", ";"})) return visit_boundary(index);
    if (tokens_.match(index, {"<", "<", "<"}) && tokens_[index - 1] != "operator") {
      return visit_launch(index);
    }
    if (!token.is_word()) return index;
    if (token.is_any({"__shared__", "__constant__", "__managed__"})) return visit_variable(index);
    if (token == "__global__") return visit_function(index);
    if (token == "__device__") {
      return declares_function(tokens_, index) ? visit_function(index) : visit_variable(index);
    }
    if (token == "__launch_bounds__") return visit_launch_bounds(index);
    if (token == "__grid_constant__") return visit_grid_constant(index);
    if (token == "lerp") return visit_lerp(index);
    if (token == "using" && !braces_.empty())
      uses_thrust_ |= mark_thrust_call(tokens_, edits_, index, braces_.back());
    if (token == "__host__") edits_.erase(index);
    if (token == "__noinline__" && !tokens_[index - 1].is_any({"(", ",", "::"}))
      edits_.erase(index);
    return in_device_code(index) ? visit_device_word(index) : index;
  }

  int visit_boundary(int index) {
    if (index == kernel_body_) {
      edits_.insert_after(
          index,
          fmt::format("::gpulab_sim::abi::enter_kernel(__PRETTY_FUNCTION__, {});", max_threads_));
    }
    max_threads_ = "0";
    if (tokens_[index] == "{") {
      braces_.push_back(index);
      if (index == device_start_ || in_device_code(index))
        locals_.watch_block(index, device_start_);
    }
    if (tokens_[index] == "}" && !braces_.empty()) braces_.pop_back();
    return index;
  }

  int visit_function(int qualifier) {
    const std::optional<int> body = function_body(tokens_, qualifier);
    has_device_code_ = true;
    const bool is_kernel = tokens_[qualifier] == "__global__";
    // Like nvcc, inline all that a kernel calls. The compiler would not report the structs that
    // a call copies, and each call path gets addresses of its own.
    edits_.replace(qualifier, is_kernel ? "__attribute__((flatten))" : "");
    if (!is_kernel) recursion_.visit_function(qualifier, body);
    if (!body) return qualifier;
    if (is_kernel) kernel_body_ = *body;
    if (has_restricted_pointers(tokens_, qualifier, *body)) {
      edits_.insert_after(
          *body, "if (!__builtin_is_constant_evaluated()) ::gpulab_sim::abi::restrict_pointers();");
    }
    if (tokens_.after(*body) > device_end_) {
      device_start_ = *body;
      device_end_ = tokens_.after(*body);
    }
    return qualifier;
  }

  int visit_launch_bounds(int index) {
    const int end = tokens_.after(index + 1);
    max_threads_ = "::gpulab_sim::max_threads" + tokens_.join(index + 1, end);
    edits_.replace(index, end, "");
    return end - 1;
  }

  int visit_grid_constant(int index) {
    edits_.erase(index);
    const int close = find_any(tokens_, index, {")"});
    if (kernel_body_ < index || tokens_[close] != ")") return index;
    for (const auto& [first, end] : split_parameters(tokens_, tokens_[close].partner, close)) {
      if (first > index || end <= index) continue;
      // Without a name, it ends with its type, and nothing else is left but qualifiers.
      int words = 0;
      for (int i = first; i < end; ++i)
        words += tokens_[i].is_any({"const", "__grid_constant__"}) ? 0 : 1;
      if (words < 2 || !tokens_[end - 1].is_word() || tokens_[end - 2] == "::") continue;
      edits_.insert_after(
          kernel_body_,
          fmt::format("::gpulab_sim::abi::add_grid_constant(__builtin_addressof({0}), sizeof {0});",
                      tokens_[end - 1].text));
    }
    return index;
  }

  int visit_variable(int qualifier) {
    const Scope scope = !in_device_code(qualifier) ? Scope::File
                        : has_copying_lambda() || may_be_jumped_over(qualifier)
                            ? Scope::FunctionWithStatics
                            : Scope::Function;
    return rewrite_variable(tokens_, edits_, qualifier, scope);
  }

  int visit_launch(int chevrons) {
    const std::optional<int> close = closing_chevrons(tokens_, chevrons);
    const int first = callee_start(tokens_, chevrons);
    if (!close || first < 0 || first == chevrons) return chevrons;
    has_device_code_ = true;
    const std::string kernel = tokens_.join(first, chevrons);
    edits_.replace(first, chevrons + 3,
                   fmt::format("::gpulab_sim::prepare_launch({0}, "
                               "[&](auto gpulab_find) -> decltype(gpulab_find({1})) "
                               "{{ return gpulab_find({1}); }}, "
                               "[&](auto&&... gpulab_args) {{ {1}(gpulab_args...), "
                               "::gpulab_sim::abi::set_converting_arguments(true); }}, "
                               "::gpulab_sim::abi::LaunchShape(",
                               string_literal(kernel), kernel));
    edits_.replace(*close, *close + 3, "))");
    return chevrons + 2;
  }

  // nvcc defaults to C++17, where programs define a lerp that would clash with C++20's.
  int visit_lerp(int index) {
    if (tokens_.files()[tokens_[index].file].system || tokens_.match(index - 2, {"std", "::"}))
      return index;
    const Token& before = tokens_[index - 1];
    has_own_lerp_ |= before.is_word() && !before.is_any({"return", "else"});
    if (has_own_lerp_) edits_.replace(index, "gpulab_lerp");
    return index;
  }

  int visit_device_word(int index) {
    const Token& token = tokens_[index];
    if (token.is_any({"for", "while", "do"}) && !loop_tails_.contains(index)) {
      if (const auto tail = mark_loop(tokens_, edits_, index)) loop_tails_.insert(*tail);
    } else if (token == "goto") {
      mark_jump(edits_, index);
    } else if (token.is_any({"asm", "__asm", "__asm__"})) {
      rewrite_assembly(tokens_, edits_, index);
    } else if (token == "static" && !declares_function(tokens_, index)) {
      return visit_variable(index);
    } else if (tokens_[index + 1] == "[") {
      note_subscript(index);
    }
    return index;
  }

  void note_subscript(int name) {
    int end = name + 1;
    while (tokens_[end] == "[") end = tokens_.after(end);
    const Token& first = tokens_[name];
    if (tokens_[end - 1].line != first.line) return;
    subscripts_ += fmt::format("{{{}, {}, {}, \"{}\"}},", first.line, first.column,
                               tokens_[end - 1].column, first.text);
  }

  [[nodiscard]] bool in_device_code(int index) const {
    return index > device_start_ && index < device_end_;
  }

  [[nodiscard]] bool has_copying_lambda() const {
    for (int i = device_start_; i < device_end_; ++i) {
      if (tokens_[i] == "[" && tokens_[i - 1].is_any({"=", "(", ",", "{", ";", "return"}) &&
          tokens_[i + 1] != "[" && !tokens_.match(i + 1, {"&", "]"})) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool may_be_jumped_over(int declaration) const {
    const int condition = tokens_[braces_.empty() ? -1 : braces_.back() - 1].partner;
    if (tokens_[condition - 1] == "switch") return true;
    for (int i = device_start_; i < declaration; ++i) {
      if (tokens_[i] == "goto") return true;
    }
    return false;
  }

  const Tokens& tokens_;
  Edits edits_;
  Locals locals_{tokens_, edits_};
  Recursion recursion_{tokens_, edits_};
  std::vector<int> braces_;
  std::set<int> loop_tails_;
  int device_start_ = 0;  // the body of the outermost device function
  int device_end_ = 0;
  int kernel_body_ = -1;
  bool has_device_code_ = false;
  bool uses_thrust_ = false;
  bool has_own_lerp_ = false;
  std::string max_threads_ = "0";
  std::string subscripts_;
};

}  // namespace

std::string rewrite(const Tokens& tokens, SourceFacts facts) { return Rewriter(tokens).run(facts); }

}  // namespace simcc
