// Counts the operators in device code, for the time model. Each run of statements without a branch
// gets one call that tells the runtime how much arithmetic it has.
#pragma once

#include <set>
#include <string_view>

#include "edits.hpp"

namespace simcc {

class Arithmetic {
 public:
  Arithmetic(const Tokens& tokens, Edits& edits) : tokens_(tokens), edits_(edits) {}

  /// Must come before any other edit of the body.
  void mark_function(int qualifier, int body);

 private:
  /// Instructions, as gpulab_sim::arithmetic() takes them.
  struct Count {
    int on_values = 0;
    int on_doubles = 0;
    int on_indices = 0;
    int in_a_chain = 0;
    bool waits_for_loads = false;  // of the iteration before

    void add(const Count& other);
    [[nodiscard]] int total() const { return on_values + on_doubles + on_indices; }
  };

  void note_names(int first, int end);
  [[nodiscard]] bool is_constant(int index) const;
  [[nodiscard]] bool are_constant(int first, int end) const;
  [[nodiscard]] bool is_operator(int index) const;
  Count count_expression(int first, int end, bool is_index);
  Count count_statement(int first, int end);
  Count count_loop_test(int first, int end);
  Count mark_control(int keyword);
  void mark_statements(int first, int end, Count pending, bool has_braces);
  void mark_body(int first, Count pending);

  const Tokens& tokens_;
  Edits& edits_;
  int noted_until_ = 0;
  std::set<std::string_view> constants_;
  std::set<std::string_view> doubles_;  // of the function
  std::set<std::string_view> longs_;
};

}  // namespace simcc
