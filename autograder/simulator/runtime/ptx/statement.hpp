// An `asm` statement is read once, into steps that each do one instruction for one thread.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.hpp"
#include "gpulab_sim/abi.hpp"

namespace sim::ptx {

/// A place for a value: first the statement's operands, then its registers and constants.
using Slot = std::uint16_t;
inline constexpr Slot most_operands = 256;
inline constexpr Slot most_slots = 640;

/// One run of a statement by one thread.
struct Frame {
  std::uint64_t* slots;
  Address caller;
  const std::uint64_t* operands;
  std::span<const bool> by_address;
  std::size_t next_step = 0;

  /// Where the program keeps an accumulator, or 0 for any other slot.
  [[nodiscard]] Address variable(Slot slot) const {
    return slot < by_address.size() && by_address[slot] ? operands[slot] : 0;
  }
  std::uint64_t& operator[](Slot slot) const { return slots[slot]; }
};

using Step = std::function<void(Frame&)>;

struct Statement {
  std::vector<Step> steps;
  std::vector<std::uint64_t> initial;  // the slots after the operands
  std::size_t operands = 0;            // that the text needs
  bool has_loop = false;
};

struct Type {
  enum Kind : std::uint8_t { Unsigned, Signed, Float, Half, BFloat16, Tf32 };
  Kind kind = Unsigned;
  int bits = 32;  // 1 for a predicate
  bool is_pair = false;

  [[nodiscard]] bool is_integer() const { return kind <= Signed; }
  [[nodiscard]] std::size_t bytes() const { return bits / 8; }
  /// A slot's upper bits may hold anything. This replaces them with zeros or the sign.
  [[nodiscard]] std::uint64_t extend(std::uint64_t value) const {
    const int unused = 64 - bits;
    return kind == Signed ? static_cast<std::int64_t>(value << unused) >> unused
                          : value << unused >> unused;
  }
  [[nodiscard]] __int128_t value(std::uint64_t slot) const {
    return kind == Signed ? __int128_t{static_cast<std::int64_t>(extend(slot))} : extend(slot);
  }
  [[nodiscard]] std::uint64_t clamp(__int128_t number) const {
    const __int128_t end = __int128_t{1} << (kind == Signed ? bits - 1 : bits);
    return std::clamp<__int128_t>(number, kind == Signed ? -end : 0, end - 1);
  }
};

/// Thrown while reading an instruction that is not modelled.
struct Refusal {
  std::string feature = {};  // if empty, the instruction as a whole
};

inline void require(bool condition) {
  if (!condition) throw Refusal();
}

/// `ld.global.v2.f32 {%0, %1}, [%2]`. A decoder takes the modifiers that it knows, and the
/// instruction is refused if any is left.
struct Instruction {
  std::string_view opcode;
  std::vector<std::string_view> modifiers;
  std::vector<Type> types;
  std::vector<std::vector<Slot>> operands;  // several slots for `{a, b}`, `d|p` or `[map, {x}]`
  bool has_predicate = false;               // among them

  [[nodiscard]] bool is(std::initializer_list<std::string_view> opcodes) const;
  bool take(std::string_view modifier);
  /// The index of the first choice that is present.
  std::optional<int> take_one(std::initializer_list<std::string_view> choices);

  [[nodiscard]] Type type(std::size_t index = 0) const;
  [[nodiscard]] const std::vector<Slot>& vector(std::size_t operand, std::size_t size) const;
  [[nodiscard]] Slot slot(std::size_t operand) const { return vector(operand, 1)[0]; }
};

Statement parse(std::string_view text);

// Each decoder returns an empty step for an opcode that is not its own.
Step decode_integer(Instruction& instruction);
Step decode_floating(Instruction& instruction);
Step decode_move(Instruction& instruction);
Step decode_memory(Instruction& instruction);
Step decode_synchronisation(Instruction& instruction);
Step decode_matrix(Instruction& instruction);
Step decode_warpgroup(Instruction& instruction);

/// For what follows `cp.async.bulk`.
Step decode_bulk_copy(Instruction& instruction);

/// The step that puts a register such as %laneid into a slot.
Step read_special_register(std::string_view name, Slot slot);

struct Sources {
  std::uint64_t a, b, c, d;
};

/// A step that sets the first operand to `compute(Sources)` of the `count` others.
template <class Compute>
Step assign(const Instruction& instruction, std::size_t count, Compute compute) {
  require(instruction.operands.size() == count + 1);
  std::array<Slot, 5> slots{};
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = instruction.slot(std::min(i, count));
  return [=](Frame& frame) {
    frame[slots[0]] =
        compute(Sources{frame[slots[1]], frame[slots[2]], frame[slots[3]], frame[slots[4]]});
  };
}

}  // namespace sim::ptx
