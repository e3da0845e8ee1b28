// Arithmetic on integers, bits and predicates.
#include <algorithm>
#include <bit>

#include "execution/threads.hpp"
#include "ptx/statement.hpp"

namespace sim::ptx {
namespace {

using Bits = std::uint64_t;
using Wide = __int128_t;

Bits low_bits(Bits count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

Step decode_sum(Instruction& instruction) {
  const Type type = instruction.type();
  const bool subtracts = instruction.is({"sub", "subc"});
  if (instruction.take("sat")) {
    return assign(instruction, 2, [=](Sources x) {
      return type.clamp(type.value(x.a) + (subtracts ? -type.value(x.b) : type.value(x.b)));
    });
  }
  const bool takes_carry = instruction.is({"addc", "subc"});
  const bool gives_carry = instruction.take("cc");
  return
      [=, d = instruction.slot(0), a = instruction.slot(1), b = instruction.slot(2)](Frame& frame) {
        const Bits mask = low_bits(type.bits);
        const Wide right = Wide{frame[b] & mask} + (takes_carry && current->carry ? 1 : 0);
        const Wide result = (frame[a] & mask) + (subtracts ? -right : right);
        if (gives_carry) current->carry = result >> type.bits != 0;
        frame[d] = result;
      };
}

Step decode_product(Instruction& instruction) {
  const Type type = instruction.type();
  const int shift = instruction.take_one({"hi", "lo", "wide"}) == 0 ? type.bits : 0;
  const bool adds = instruction.is({"mad"});
  return assign(instruction, adds ? 3 : 2, [=](Sources x) {
    return (static_cast<__uint128_t>(type.value(x.a)) * type.value(x.b) >> shift) +
           (adds ? x.c : 0);
  });
}

Step decode_arithmetic(Instruction& instruction) {
  const Type type = instruction.type();
  const auto of = [&](std::size_t count, auto compute) {
    return assign(instruction, count,
                  [=](Sources x) { return compute(type.value(x.a), type.value(x.b)); });
  };
  if (instruction.is({"add", "addc", "sub", "subc"})) return decode_sum(instruction);
  if (instruction.is({"mul", "mad"})) return decode_product(instruction);
  if (instruction.is({"div"})) return of(2, [](Wide a, Wide b) { return b == 0 ? -1 : a / b; });
  if (instruction.is({"rem"})) return of(2, [](Wide a, Wide b) { return b == 0 ? -1 : a % b; });
  if (instruction.is({"min"})) return of(2, [](Wide a, Wide b) { return std::min(a, b); });
  if (instruction.is({"max"})) return of(2, [](Wide a, Wide b) { return std::max(a, b); });
  if (instruction.is({"abs"})) return of(1, [](Wide a, Wide) { return std::max(a, -a); });
  if (instruction.is({"neg"})) return of(1, [](Wide a, Wide) { return -a; });
  if (!instruction.is({"dp4a"})) return {};
  const Type left{type.kind, 8};
  const Type right{instruction.type(1).kind, 8};
  return assign(instruction, 3, [=](Sources x) {
    for (int bit = 0; bit < 32; bit += 8) x.c += left.extend(x.a >> bit) * right.extend(x.b >> bit);
    return x.c;
  });
}

Bits look_up_table(Sources x) {
  Bits result = 0;
  for (int row = 0; row < 8; ++row) {
    const auto column = [&](int bit, Bits value) { return (row & bit) != 0 ? value : ~value; };
    if (x.d >> row & 1) result |= column(4, x.a) & column(2, x.b) & column(1, x.c);
  }
  return result;
}

Step decode_logic(Instruction& instruction) {
  const Type type = instruction.type();
  const auto of = [&](std::size_t count, auto compute) {
    return assign(instruction, count, compute);
  };
  if (instruction.is({"and"})) return of(2, [](Sources x) { return x.a & x.b; });
  if (instruction.is({"or"})) return of(2, [](Sources x) { return x.a | x.b; });
  if (instruction.is({"xor"})) return of(2, [](Sources x) { return x.a ^ x.b; });
  if (instruction.is({"not"})) return of(1, [](Sources x) { return ~x.a; });
  if (instruction.is({"cnot"})) return of(1, [=](Sources x) { return type.extend(x.a) == 0; });
  if (instruction.is({"lop3"})) return of(4, look_up_table);
  const auto distance = [](Bits bits) { return std::min<std::uint32_t>(bits, 64); };
  if (instruction.is({"shl"})) return of(2, [=](Sources x) { return Wide{x.a} << distance(x.b); });
  if (instruction.is({"shr"}))
    return of(2, [=](Sources x) { return type.value(x.a) >> distance(x.b); });
  if (!instruction.is({"shf"})) return {};
  const bool left = instruction.take_one({"l", "r"}) == 0;
  const bool wraps = instruction.take_one({"wrap", "clamp"}) == 0;
  return of(3, [=](Sources x) {
    const Bits both = x.b << 32 | type.extend(x.a);
    const Bits count = wraps ? x.c % 32 : std::min(distance(x.c), 32U);
    return both >> (left ? 32 - count : count);
  });
}

// The highest bit of a selector asks for the sign of the chosen byte.
Bits permute_bytes(Sources x) {
  const Bits bytes = x.b << 32 | (x.a & low_bits(32));
  Bits result = 0;
  for (int i = 0; i < 4; ++i, x.c >>= 4) {
    const auto byte = static_cast<std::int8_t>(bytes >> x.c % 8 * 8);
    result |= (((x.c & 8) != 0 ? byte >> 7 : byte) & 0xffU) << 8 * i;
  }
  return result;
}

Bits extract_field(Type type, Sources x) {
  const int length = static_cast<int>(std::min<Bits>(x.c % 256, 64));
  if (length == 0) return 0;
  return Type{type.kind, length}.extend(type.value(x.a) >> std::min<Bits>(x.b % 256, 64));
}

Bits insert_field(Sources x) {
  const Bits first = x.c % 256;
  if (first >= 64) return x.b;
  const Bits field = low_bits(x.d % 256) << first;
  return (x.b & ~field) | (x.a << first & field);
}

Step decode_bits(Instruction& instruction) {
  const Type type = instruction.type();
  const auto of = [&](auto compute) {
    return assign(instruction, 1, [=](Sources x) { return compute(type.extend(x.a)); });
  };
  if (instruction.is({"prmt"})) return assign(instruction, 3, permute_bytes);
  if (instruction.is({"bfi"})) return assign(instruction, 4, insert_field);
  if (instruction.is({"bfe"}))
    return assign(instruction, 3, [=](Sources x) { return extract_field(type, x); });
  if (instruction.is({"popc"})) return of([](Bits a) { return std::popcount(a); });
  if (instruction.is({"clz"})) return of([=](Bits a) { return type.bits - std::bit_width(a); });
  if (instruction.is({"brev"})) {
    return of([=](Bits a) {
      Bits result = 0;
      for (int bit = 0; bit < type.bits; ++bit) result = result << 1 | (a >> bit & 1);
      return result;
    });
  }
  if (!instruction.is({"bfind"})) return {};
  return of([=, from_top = instruction.take("shiftamt")](Bits a) {
    const int width = static_cast<int>(std::bit_width(type.value(a) < 0 ? ~a : a));
    return from_top && width > 0 ? type.bits - width : width - 1;
  });
}

}  // namespace

Step decode_integer(Instruction& instruction) {
  if (!instruction.type().is_integer()) return {};
  if (Step step = decode_arithmetic(instruction)) return step;
  if (Step step = decode_logic(instruction)) return step;
  return decode_bits(instruction);
}

}  // namespace sim::ptx
