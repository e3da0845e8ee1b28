// Loads, stores, atomics and asynchronous copies. No cache is modelled, so hints are dropped.
#include <cstring>

#include "gpulab_sim/mbarrier.hpp"
#include "gpulab_sim/ptx.hpp"
#include "hooks/device_access.hpp"
#include "ptx/addresses.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

namespace abi = gpulab_sim::abi;
using abi::AtomicOp;

/// Also drops the operand that holds a cache policy.
void drop_cache_hints(Instruction& instruction) {
  if (instruction.take("L2::cache_hint") && !instruction.operands.empty())
    instruction.operands.pop_back();
  instruction.take("nc");
  instruction.take_one({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  std::erase_if(instruction.modifiers, [](std::string_view modifier) {
    return modifier.starts_with("L1") || modifier.starts_with("L2");
  });
}

std::size_t take_vector_size(Instruction& instruction) {
  return instruction.take("v4") ? 4 : instruction.take("v2") ? 2 : 1;
}

std::optional<abi::Ordering> take_ordering(Instruction& instruction) {
  const std::optional<int> order =
      instruction.take_one({"relaxed", "acquire", "release", "acq_rel"});
  const std::optional<int> scope = instruction.take_one({"cta", "gpu", "sys"});
  if (!order && !scope) return std::nullopt;
  return abi::Ordering{order ? static_cast<Order>(*order) : Order::Unstated,
                       scope == 0 ? Scope::Block : Scope::Device};
}

Number number_of(Type type) {
  if (type.kind == Type::Float) return type.bits == 32 ? Number::Float : Number::Double;
  if (type.kind == Type::Half) return type.is_pair ? Number::HalfPair : Number::Half;
  if (type.kind == Type::BFloat16) return type.is_pair ? Number::BFloat16Pair : Number::BFloat16;
  if (type.bits <= 16) return type.bits == 8 ? Number::UInt8 : Number::UInt16;
  if (type.kind == Type::Signed) return type.bits == 32 ? Number::Int32 : Number::Int64;
  return type.bits == 32 ? Number::UInt32 : Number::UInt64;
}

Step decode_load_or_store(Instruction& instruction) {
  drop_cache_hints(instruction);
  instruction.take("weak");
  const bool loads = instruction.opcode != "st";
  const AddressSpace space = take_space(instruction);
  const Type type = instruction.type();
  const std::size_t count = take_vector_size(instruction);
  const std::vector<Slot> values = instruction.vector(loads ? 0 : 1, count);
  const Slot address = instruction.slot(loads ? 1 : 0);
  require(count * type.bytes() <= 16 && type.bits >= 8);

  const std::optional<abi::Ordering> ordering = take_ordering(instruction);
  if (ordering && count == 1) {
    return [=](Frame& frame) {
      const std::uint64_t old = abi::atomic(
          pointer_to(resolve(space, frame[address])), loads ? AtomicOp::Load : AtomicOp::Store,
          number_of({Type::Unsigned, type.bits}), frame[values[0]], 0, *ordering);
      if (loads) frame[values[0]] = type.extend(old);
    };
  }
  require(!ordering);
  const bool is_volatile = instruction.take("volatile");
  const Access access = loads         ? is_volatile ? Access::VolatileRead : Access::Read
                        : is_volatile ? Access::VolatileWrite
                                      : Access::Write;
  return [=](Frame& frame) {
    const RawAccess raw = checked_access(space, frame[address], count * type.bytes(), access);
    device_access(raw, frame.caller, frame.next_step);
    for (std::size_t i = 0; i < count; ++i) {
      char* stored = pointer_to(raw.address + i * type.bytes());
      std::uint64_t& value = frame[values[i]];
      if (loads) {
        std::memcpy(&value, stored, type.bytes());
        value = type.extend(value);
      } else {
        std::memcpy(stored, &value, type.bytes());
      }
    }
  };
}

Step decode_atomic(Instruction& instruction) {
  drop_cache_hints(instruction);
  instruction.take("noftz");
  const AddressSpace space = take_space(instruction);
  const abi::Ordering ordering = take_ordering(instruction).value_or(abi::Ordering());
  const Type type = instruction.type();
  // In the order of AtomicOp.
  const auto op = static_cast<AtomicOp>(
      instruction
          .take_one({"add", "sub", "inc", "dec", "min", "max", "and", "or", "xor", "exch", "cas"})
          .value_or(0));
  const bool returns = instruction.is({"atom"});
  const std::size_t count = take_vector_size(instruction);
  require(type.is_integer() || op == AtomicOp::Add);
  return [=, results = instruction.vector(0, returns ? count : 1),
          address = instruction.slot(returns ? 1 : 0),
          expected = instruction.vector(returns ? 2 : 1, count),
          values = instruction.vector(instruction.operands.size() - 1, count)](Frame& frame) {
    const Address first =
        checked_access(space, frame[address], count * type.bytes(), Access::Atomic).address;
    const Type bits{Type::Unsigned, type.bits};
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t old =
          abi::atomic(pointer_to(first + i * type.bytes()), op, number_of(type),
                      bits.extend(frame[values[i]]), bits.extend(frame[expected[i]]), ordering);
      if (returns) frame[results[i]] = old;
    }
  };
}

Step decode_async_copy(Instruction& instruction) {
  require(instruction.take("async"));
  if (instruction.take("bulk")) {
    drop_cache_hints(instruction);
    return decode_bulk_copy(instruction);
  }
  if (instruction.take("commit_group")) return [](Frame&) { abi::pipeline_commit(); };
  if (instruction.take("wait_group"))
    return [left = instruction.slot(0)](Frame& frame) { abi::pipeline_wait(frame[left]); };
  if (instruction.take("wait_all")) {
    return [](Frame&) {
      abi::pipeline_commit();
      abi::pipeline_wait(0);
    };
  }
  const AddressSpace space = take_space(instruction);
  if (instruction.take("mbarrier") && instruction.take("arrive")) {
    return [=, address = instruction.slot(0), arrives = instruction.take("noinc")](Frame& frame) {
      void* barrier = pointer_to(resolve(space, frame[address]));
      abi::mbarrier_add_copies(barrier);
      if (arrives) abi::mbarrier_arrive(barrier);
    };
  }
  require(instruction.take("global"));
  drop_cache_hints(instruction);
  // A fourth operand is the number of bytes to read, or a predicate that says to read none.
  return [=, to = instruction.slot(0), from = instruction.slot(1), size = instruction.slot(2),
          last = instruction.slot(instruction.operands.size() - 1),
          may_skip = instruction.has_predicate](Frame& frame) {
    const std::uint32_t read = !may_skip ? frame[last] : frame[last] % 2 != 0 ? 0 : frame[size];
    void* target = pointer_to(resolve(space, frame[to]));
    abi::pipeline_copy(target,
                       read == 0 ? target : pointer_to(resolve(AddressSpace::Global, frame[from])),
                       frame[size], frame[size] - read);
  };
}

Step decode_address(Instruction& instruction) {
  const AddressSpace space = take_space(instruction);
  if (instruction.is({"isspacep"})) {
    require(space != AddressSpace::Other);
    return assign(instruction, 1, [=](Sources x) {
      const Allocation* allocation = device.arena.find(x.a);
      return allocation != nullptr && allocation->space != Space::Constant &&
             (allocation->space == Space::Shared) == (space == AddressSpace::Shared);
    });
  }
  return assign(instruction, 1,
                [=, from_generic = instruction.take("to")](Sources x) -> std::uint64_t {
                  if (space != AddressSpace::Shared) return x.a;
                  return from_generic ? abi::to_shared_address(pointer_to(x.a))
                                      : address_of(abi::from_shared_address(x.a));
                });
}

}  // namespace

Step decode_memory(Instruction& instruction) {
  if (instruction.is({"ld", "ldu", "st"})) return decode_load_or_store(instruction);
  if (instruction.is({"atom", "red"})) return decode_atomic(instruction);
  if (instruction.is({"cp"})) return decode_async_copy(instruction);
  if (instruction.is({"cvta", "isspacep"})) return decode_address(instruction);
  if (!instruction.is({"prefetch", "prefetchu", "createpolicy"})) return {};
  instruction.modifiers.clear();
  return [](Frame&) {};
}

}  // namespace sim::ptx
