// The words of PTX: names with their modifiers, numbers and operators.
#pragma once

#include "ptx/statement.hpp"

namespace sim::ptx {

class Words {
 public:
  explicit Words(std::string_view text);

  /// Empty beyond the end.
  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : "";
  }
  std::string_view next() { return at_ < words_.size() ? words_[at_++] : ""; }
  bool skip(std::string_view word) { return peek() == word && !next().empty(); }

 private:
  std::vector<std::string_view> words_;
  std::size_t at_ = 0;
};

/// `add.sat.s32` as an instruction that has no operands yet.
Instruction split_name(std::string_view name);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_integer_literal(std::string_view word);
std::uint64_t literal_bits(std::string_view word, Type type);

/// 0 for a word that is no binary operator.
int precedence(std::string_view word);
/// `symbol` is an operator's first character.
std::uint64_t evaluate(char symbol, std::uint64_t left, std::uint64_t right);

}  // namespace sim::ptx
