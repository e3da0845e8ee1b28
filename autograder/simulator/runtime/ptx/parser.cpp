// Reads the text of a statement: its scopes, registers, labels, guards and operands.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "gpulab_sim/numbers.hpp"
#include "ptx/statement.hpp"
#include "ptx/words.hpp"

namespace sim::ptx {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : words_(text) {}

  Statement run() {
    while (!words_.peek().empty()) {
      if (words_.skip("{")) {
        scopes_.emplace_back();
      } else if (words_.skip("}")) {
        close_scope();
      } else if (words_.peek(1) == ":") {
        read_label();
      } else if (!words_.skip(";")) {
        read_line();
      }
    }
    return std::move(statement_);
  }

 private:
  using Target = std::shared_ptr<std::optional<std::size_t>>;  // a label's step, once it is known

  struct Register {
    Slot slot;
    bool is_predicate;
  };

  struct Braces {
    std::map<std::string, Register, std::less<>> registers;
    std::vector<std::string_view> labels;
  };

  Target label(std::string_view name) {
    return labels_.try_emplace(name, std::make_shared<Target::element_type>()).first->second;
  }

  void read_label() {
    const std::string_view name = words_.next();
    words_.next();
    scopes_.back().labels.push_back(name);
    *label(name) = statement_.steps.size();
  }

  void close_scope() {
    if (scopes_.size() == 1) return;
    for (const std::string_view name : scopes_.back().labels) labels_.erase(name);
    scopes_.pop_back();
  }

  void read_line() {
    std::optional<Slot> guard;
    std::string_view name = words_.peek();
    Step step;
    try {
      if (words_.skip("@")) guard = read_value();
      name = words_.next();
      if (name.starts_with(".reg")) return declare_registers(name);
      step = name == "bra" || name == "bra.uni" ? read_branch() : read_instruction(name);
      require(words_.peek() == ";");
    } catch (const Refusal& refusal) {
      while (!words_.peek().empty() && words_.peek() != ";") words_.next();
      const char* fault = words_.peek().empty() ? " without its `;`" : "";
      step = refuse(refusal.feature.empty() ? fmt::format("the PTX instruction `{}`{}", name, fault)
                                            : refusal.feature);
    }
    if (!guard) return add(std::move(step));
    add([step, slot = *guard](Frame& frame) {
      if (frame[slot] % 2 != 0) step(frame);
    });
  }

  static Step refuse(const std::string& feature) {
    return [feature](Frame&) { gpulab_sim::abi::unsupported(feature.c_str()); };
  }

  // `.reg .b32 low, high, t<4>`
  void declare_registers(std::string_view type) {
    while (words_.peek().starts_with('.')) type = words_.next();
    const auto declare = [&](const std::string& name) {
      scopes_.back().registers[name] = {new_slot(), type.ends_with(".pred")};
    };
    do {
      const std::string name(words_.next());
      if (!words_.skip("<")) {
        declare(name);
        continue;
      }
      const int count = std::atoi(std::string(words_.next()).c_str());
      for (int i = 0; i < count; ++i) declare(name + std::to_string(i));
      require(words_.skip(">"));
    } while (words_.skip(","));
  }

  Step read_branch() {
    const Target target = label(words_.next());
    statement_.has_loop |= target->has_value();
    return [target](Frame& frame) {
      if (!*target) gpulab_sim::abi::unsupported("a PTX branch out of its asm statement");
      if (**target < frame.next_step) gpulab_sim::abi::next_iteration();
      frame.next_step = **target;
    };
  }

  Step read_instruction(std::string_view name) {
    instruction_ = split_name(name);
    while (words_.peek() != ";") {
      require(instruction_.operands.empty() || words_.skip(","));
      instruction_.operands.push_back(read_operand());
    }
    for (const auto decode : {decode_move, decode_memory, decode_synchronisation, decode_matrix,
                              decode_warpgroup, decode_floating, decode_integer}) {
      if (Step step = decode(instruction_)) {
        require(instruction_.modifiers.empty());
        return step;
      }
    }
    throw Refusal();
  }

  std::vector<Slot> read_operand() {
    std::vector<Slot> slots;
    if (words_.skip("{")) {
      do slots.push_back(read_expression());
      while (words_.skip(","));
      require(words_.skip("}"));
    } else if (words_.skip("[")) {
      slots.push_back(read_expression());
      if (words_.skip(",")) std::ranges::copy(read_operand(), std::back_inserter(slots));
      require(words_.skip("]"));
    } else if (words_.peek(1) == "|" && find_register(words_.peek(2))) {
      do slots.push_back(read_value());
      while (words_.skip("|"));
    } else {
      slots.push_back(read_expression());
    }
    return slots;
  }

  // An "n" operand is known only when the statement runs, so expressions are steps too.
  Slot read_expression(int least_precedence = 1) {
    Slot left = read_value();
    while (precedence(words_.peek()) >= least_precedence) {
      const std::string_view symbol = words_.next();
      left = compute(symbol[0], left, read_expression(precedence(symbol) + 1));
    }
    return left;
  }

  Slot compute(char symbol, Slot left, Slot right) {
    const Slot result = new_slot();
    add([=](Frame& frame) { frame[result] = evaluate(symbol, frame[left], frame[right]); });
    return result;
  }

  Slot read_value() {
    require(words_.peek() != ";" && !words_.peek().empty());
    const std::string_view word = words_.next();
    const Type type = instruction_.types.empty() ? Type() : instruction_.types.back();
    if (word == "(") {
      const Slot inner = read_expression();
      require(words_.skip(")"));
      return inner;
    }
    if (word == "!") return compute('^', read_value(), new_slot(1));
    if (word == "~") return compute('^', read_value(), new_slot(~0ULL));
    if (word == "-" && type.kind == Type::Float && !is_integer_literal(words_.peek()))
      return compute('^', read_value(), new_slot(1ULL << (type.bits - 1)));
    if (word == "-") return compute('-', new_slot(), read_value());
    if (word == "_") return new_slot();
    if (is_digit(word[0])) return new_slot(literal_bits(word, type));
    if (word.size() > 1 && word[0] == '%' && is_digit(word[1])) {
      const std::uint64_t number = literal_bits(word.substr(1), {});
      require(number < most_operands);
      statement_.operands = std::max<std::size_t>(statement_.operands, number + 1);
      return number;
    }
    if (const std::optional<Register> found = find_register(word)) {
      instruction_.has_predicate |= found->is_predicate;
      return found->slot;
    }
    const Slot slot = new_slot();
    add(read_special_register(word, slot));
    return slot;
  }

  [[nodiscard]] std::optional<Register> find_register(std::string_view name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const auto found = scope->registers.find(name);
      if (found != scope->registers.end()) return found->second;
    }
    return std::nullopt;
  }

  Slot new_slot(std::uint64_t value = 0) {
    if (most_operands + statement_.initial.size() == most_slots)
      throw Refusal{"an asm statement with so many registers and constants"};
    statement_.initial.push_back(value);
    return most_operands + statement_.initial.size() - 1;
  }

  void add(Step step) { statement_.steps.push_back(std::move(step)); }

  Words words_;
  Statement statement_;
  std::vector<Braces> scopes_{1};
  std::map<std::string_view, Target> labels_;
  Instruction instruction_;  // that is being read
};

}  // namespace

Statement parse(std::string_view text) { return Parser(text).run(); }

}  // namespace sim::ptx
