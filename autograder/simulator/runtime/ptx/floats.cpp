// Floating-point arithmetic, and conversions and comparisons of all types.
#include <cfloat>
#include <cmath>
#include <map>

#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/numbers.hpp"
#include "ptx/statement.hpp"

namespace sim::ptx {
namespace {

using gpulab_sim::from_bits;
using gpulab_sim::to_bits;
using gpulab_sim::abi::Format;
using gpulab_sim::abi::Formula;
using gpulab_sim::abi::Round;

Format format_of(Type type) { return type.kind == Type::Half ? Format::Half : Format::BFloat16; }
bool is_single(Type type) { return type.kind == Type::Float && type.bits == 32; }

template <class To>
To round_to(long double exact, Round mode) {
  const auto nearest = static_cast<To>(exact);
  if (mode == Round::rn || std::isnan(exact)) return nearest;
  const bool up = mode == Round::ru || (mode == Round::rz && exact < 0);
  if (up ? nearest >= exact : nearest <= exact) return nearest;
  return std::nextafter(nearest, static_cast<To>(up ? HUGE_VAL : -HUGE_VAL));
}

std::uint32_t round_to_tf32(float value, Round mode, bool ties_away) {
  const std::uint32_t bits = to_bits(value);
  if (std::isnan(value)) return ties_away ? bits & ~0x1fffU : 0x7fffe000;
  const std::uint32_t half = ties_away ? 0x1000 : 0xfff + (bits >> 13 & 1);
  return (bits + (mode == Round::rn ? half : 0)) & ~0x1fffU;
}

/// How an instruction reads numbers and writes its result.
class Numbers {
 public:
  explicit Numbers(Instruction& instruction)
      : mode(static_cast<Round>(instruction.take_one({"rn", "rz", "rp", "rm"}).value_or(0))),
        ties_away_(instruction.take("rna")),
        flushes_(instruction.take("ftz")),
        saturates_(instruction.take("sat")),
        stays_finite_(instruction.take("satfinite")),
        drops_negatives_(instruction.take("relu")),
        converts_(instruction.is({"cvt"})) {}

  [[nodiscard]] double read(Type type, std::uint64_t bits) const {
    if (type.kind == Type::Float && !is_single(type)) return from_bits<double>(bits);
    return flush(type, is_single(type) ? from_bits<float>(bits)
                                       : gpulab_sim::widen(format_of(type), bits & 0xffff));
  }

  [[nodiscard]] std::uint64_t write(Type type, long double value) const {
    if (saturates_) value = std::isgreater(value, 0) ? std::fmin(value, 1) : 0;
    if (drops_negatives_ && std::signbit(value) && !std::isnan(value)) value = 0;
    if (type.kind == Type::Float) {
      return is_single(type) ? to_bits(flush(type, round_to<float>(value, mode)))
                             : to_bits(round_to<double>(value, mode));
    }
    if (type.kind == Type::Tf32) {
      const std::uint32_t bits = round_to_tf32(value, mode, ties_away_);
      return stays_finite_ && std::isinf(from_bits<float>(bits)) ? bits - 0x2000 : bits;
    }
    const std::uint16_t bits = gpulab_sim::abi::narrow(format_of(type), value, mode);
    const float result = gpulab_sim::widen(format_of(type), bits);
    if (stays_finite_ && std::isinf(result)) return bits - 1;
    return flush(type, result) == 0 ? bits & 0x8000 : bits;
  }

  [[nodiscard]] bool saturates() const { return saturates_; }

  Round mode;

 private:
  [[nodiscard]] float flush(Type type, float value) const {
    if (!flushes_ || (converts_ && !is_single(type))) return value;
    const float least = type.kind == Type::Half ? 0x1p-14F : FLT_MIN;
    return std::isless(std::fabs(value), least) ? std::copysign(0.0F, value) : value;
  }

  bool ties_away_;
  bool flushes_;
  bool saturates_;
  bool stays_finite_;
  bool drops_negatives_;
  bool converts_;
};

std::uint64_t to_integer(Type to, Type from, double whole) {
  if (std::isnan(whole))
    return to.bits == 64 || from.bits == 64 ? to.extend(1ULL << (to.bits - 1)) : 0;
  return to.clamp(static_cast<__int128_t>(std::clamp(whole, -0x1p100, 0x1p100)));
}

Step decode_conversion(Instruction& instruction) {
  const Type to = instruction.type(0);
  const Type from = instruction.type(1);
  const Numbers numbers(instruction);
  require(!from.is_pair && from.kind != Type::Tf32);
  if (to.is_pair) {
    return assign(instruction, 2, [=](Sources x) {
      return numbers.write(to, numbers.read(from, x.a)) << 16 |
             numbers.write(to, numbers.read(from, x.b));
    });
  }
  if (from.is_integer()) {
    return assign(instruction, 1, [=](Sources x) {
      if (!to.is_integer()) return numbers.write(to, from.value(x.a));
      return numbers.saturates() ? to.clamp(from.value(x.a)) : to.extend(from.extend(x.a));
    });
  }
  const std::optional<int> to_whole = instruction.take_one({"rni", "rzi", "rpi", "rmi"});
  return assign(instruction, 1, [=](Sources x) {
    constexpr std::array<double (*)(double), 4> roundings = {nearbyint, trunc, ceil, floor};
    double value = numbers.read(from, x.a);
    if (to_whole) value = roundings[*to_whole](value);
    return to.is_integer() ? to_integer(to, from, value) : numbers.write(to, value);
  });
}

Step decode_comparison(Instruction& instruction) {
  // For each relation: whether it holds for less, equal, greater and unordered, from bit 0 up.
  constexpr std::array relations = {2, 5, 1, 3, 4, 6, 1, 3, 4, 6, 10, 13, 9, 11, 12, 14, 7, 8};
  const int relation =
      relations[instruction
                    .take_one({"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs", "equ",
                               "neu", "ltu", "leu", "gtu", "geu", "num", "nan"})
                    .value_or(0)];
  const Type type = instruction.type();
  const Numbers numbers(instruction);
  const std::optional<int> logic = instruction.take_one({"and", "or", "xor"});
  require(!type.is_pair);
  return assign(instruction, logic ? 3 : 2, [=](Sources x) {
    const auto read = [&](std::uint64_t bits) -> long double {
      return type.is_integer() ? static_cast<long double>(type.value(bits))
                               : numbers.read(type, bits);
    };
    const long double a = read(x.a);
    const long double b = read(x.b);
    const int holds = relation >> (std::isunordered(a, b) ? 3 : a < b ? 0 : a == b ? 1 : 2);
    return !logic ? holds : logic == 0 ? holds & x.c : logic == 1 ? holds | x.c : holds ^ x.c;
  });
}

/// `compute` takes three doubles. Each half of a pair is a number of its own.
template <class Compute>
Step assign_numbers(const Instruction& instruction, const Numbers& numbers, int count,
                    Compute compute) {
  const Type type = instruction.type();
  return assign(instruction, count, [=](Sources x) {
    const auto part = [&](int shift) {
      return numbers.write(
                 type, compute(numbers.read(type, x.a >> shift), numbers.read(type, x.b >> shift),
                               numbers.read(type, x.c >> shift)))
             << shift;
    };
    return type.is_pair ? part(16) | part(0) : part(0);
  });
}

double calculate(Type type, Round mode, Formula formula, double a, double b, double c) {
  using gpulab_sim::abi::rounded;
  if (type.kind == Type::Float) {
    return is_single(type) ? rounded(mode, formula, static_cast<float>(a), static_cast<float>(b),
                                     static_cast<float>(c))
                           : rounded(mode, formula, a, b, c);
  }
  if (formula == Formula::Multiply) return a * b;
  return formula == Formula::Add ? gpulab_sim::abi::fused(a, 1, b)
                                 : gpulab_sim::abi::fused(a, b, c);
}

Step decode_float_arithmetic(Instruction& instruction) {
  const Type type = instruction.type();
  const Numbers numbers(instruction);
  instruction.take_one({"approx", "full"});  // exact here, as the fast intrinsics are
  const auto of = [&](int count, auto compute) {
    return assign_numbers(instruction, numbers, count, compute);
  };

  using enum Formula;
  static const std::map<std::string_view, std::pair<Formula, int>> formulas = {
      {"add", {Add, 2}},         {"sub", {Add, 2}},        {"mul", {Multiply, 2}},
      {"div", {Divide, 2}},      {"rcp", {Divide, 1}},     {"sqrt", {SquareRoot, 1}},
      {"fma", {MultiplyAdd, 3}}, {"mad", {MultiplyAdd, 3}}};
  if (const auto found = formulas.find(instruction.opcode); found != formulas.end()) {
    return of(found->second.second,
              [=, formula = found->second.first, negates = instruction.is({"sub"}),
               inverts = instruction.is({"rcp"})](double a, double b, double c) {
                return calculate(type, numbers.mode, formula, inverts ? 1 : a, negates ? -b : b, c);
              });
  }

  static const std::map<std::string_view, double (*)(double)> functions = {
      {"abs", fabs},
      {"ex2", exp2},
      {"lg2", log2},
      {"sin", sin},
      {"cos", cos},
      {"tanh", tanh},
      {"neg", [](double a) { return -a; }},
      {"rsqrt", [](double a) { return 1 / sqrt(a); }}};
  if (const auto found = functions.find(instruction.opcode); found != functions.end())
    return of(1, [function = found->second](double a, double, double) { return function(a); });
  if (instruction.is({"copysign"}))
    return of(2, [](double a, double b, double) { return std::copysign(b, a); });
  if (!instruction.is({"min", "max"})) return {};
  return of(2, [least = instruction.is({"min"}), keeps_nan = instruction.take("NaN")](
                   double a, double b, double) {
    if (std::isunordered(a, b)) return std::isnan(a) == keeps_nan ? a : b;
    return (a == b ? std::signbit(a) : a < b) == least ? a : b;
  });
}

}  // namespace

Step decode_floating(Instruction& instruction) {
  if (instruction.is({"cvt"})) return decode_conversion(instruction);
  if (instruction.is({"setp"})) return decode_comparison(instruction);
  if (instruction.type().is_integer()) return {};
  require(instruction.types.size() == 1);
  return decode_float_arithmetic(instruction);
}

}  // namespace sim::ptx
