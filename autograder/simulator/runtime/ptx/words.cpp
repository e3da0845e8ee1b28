#include "ptx/words.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include "gpulab_sim/numbers.hpp"

namespace sim::ptx {
namespace {

std::size_t word_length(std::string_view text) {
  if (text.starts_with("<<") || text.starts_with(">>")) return 2;
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view rest = text.substr(length);
    const bool is_exponent =
        length > 0 && text.find('.') < length && is_digit(text[0]) && text[length - 1] == 'e';
    if (rest.starts_with("::") || rest.starts_with("%=") || (is_exponent && rest.size() > 1)) {
      length += 2;
    } else if (std::isalnum(static_cast<unsigned char>(rest[0])) != 0 ||
               rest.find_first_of("_$%.") == 0) {
      ++length;
    } else {
      break;
    }
  }
  return std::max<std::size_t>(length, 1);
}

std::optional<Type> type_named(std::string_view name) {
  if (name == "pred") return Type{Type::Unsigned, 1};
  if (name == "tf32") return Type{Type::Tf32, 32};
  if (name == "f32" || name == "f64") return Type{Type::Float, name == "f32" ? 32 : 64};
  if (name == "f16" || name == "bf16")
    return Type{name[0] == 'f' ? Type::Half : Type::BFloat16, 16};
  if (name == "f16x2" || name == "bf16x2")
    return Type{name[0] == 'f' ? Type::Half : Type::BFloat16, 32, true};
  for (const int bits : {8, 16, 32, 64}) {
    if (name.find_first_of("bus") == 0 && name.substr(1) == std::to_string(bits))
      return Type{name[0] == 's' ? Type::Signed : Type::Unsigned, bits};
  }
  return std::nullopt;
}

}  // namespace

Words::Words(std::string_view text) {
  const auto skip_past = [&](std::string_view end) {
    text.remove_prefix(std::min(std::min(text.find(end), text.size()) + end.size(), text.size()));
  };
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      skip_past(text[1] == '/' ? "\n" : "*/");
    } else if (text.starts_with(".pragma")) {
      skip_past(";");
    } else if (std::isspace(static_cast<unsigned char>(text[0])) != 0 || text.starts_with("%%")) {
      text.remove_prefix(1);
    } else {
      words_.push_back(text.substr(0, word_length(text)));
      text.remove_prefix(words_.back().size());
    }
  }
}

Instruction split_name(std::string_view name) {
  Instruction instruction;
  instruction.opcode = name.substr(0, name.find('.'));
  for (name.remove_prefix(instruction.opcode.size()); !name.empty();) {
    const std::string_view part = name.substr(1, name.find('.', 1) - 1);
    name.remove_prefix(part.size() + 1);
    if (const std::optional<Type> type = type_named(part)) {
      instruction.types.push_back(*type);
    } else {
      instruction.modifiers.push_back(part);
    }
  }
  return instruction;
}

bool is_integer_literal(std::string_view word) {
  return word.find('.') == word.npos && (!word.starts_with('0') || word.find_first_of("fFdD") != 1);
}

std::uint64_t literal_bits(std::string_view word, Type type) {
  using gpulab_sim::from_bits, gpulab_sim::to_bits;
  const std::string text(word.substr(0, word.find('U')));
  const int form = text.size() > 2 && text[0] == '0' ? std::tolower(text[1]) : 0;
  char* end = nullptr;
  std::uint64_t bits = 0;
  if (text.find('.') != text.npos) {
    bits = to_bits(std::strtod(text.c_str(), &end));
  } else if (form == 'f' || form == 'd' || form == 'b') {
    bits = std::strtoull(&text[2], &end, form == 'b' ? 2 : 16);
  } else {
    bits = std::strtoull(text.c_str(), &end, 0);
  }
  require(*end == '\0');
  if (is_integer_literal(word) || (form == 'f') == (type.bits == 32)) return bits;
  return form == 'f' ? to_bits(double{from_bits<float>(bits)})
                     : to_bits(static_cast<float>(from_bits<double>(bits)));
}

int precedence(std::string_view word) {
  static const std::map<std::string_view, int> levels = {{"|", 1},  {"^", 2}, {"&", 3}, {"<<", 4},
                                                         {">>", 4}, {"+", 5}, {"-", 5}, {"*", 6}};
  const auto level = levels.find(word);
  return level == levels.end() ? 0 : level->second;
}

std::uint64_t evaluate(char symbol, std::uint64_t left, std::uint64_t right) {
  if (symbol == '+' || symbol == '-') return symbol == '+' ? left + right : left - right;
  if (symbol == '<') return left << right % 64;
  if (symbol == '>') return static_cast<std::int64_t>(left) >> right % 64;
  if (symbol == '*') return left * right;
  return symbol == '&' ? left & right : symbol == '|' ? left | right : left ^ right;
}

bool Instruction::is(std::initializer_list<std::string_view> opcodes) const {
  return std::ranges::count(opcodes, opcode) != 0;
}

bool Instruction::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers, modifier);
  if (found == modifiers.end()) return false;
  modifiers.erase(found);
  return true;
}

std::optional<int> Instruction::take_one(std::initializer_list<std::string_view> choices) {
  for (const std::string_view& choice : choices) {
    if (take(choice)) return &choice - choices.begin();
  }
  return std::nullopt;
}

Type Instruction::type(std::size_t index) const {
  require(index < types.size());
  return types[index];
}

const std::vector<Slot>& Instruction::vector(std::size_t operand, std::size_t size) const {
  require(operand < operands.size() && operands[operand].size() == size);
  return operands[operand];
}

}  // namespace sim::ptx
