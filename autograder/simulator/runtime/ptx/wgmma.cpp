// wgmma and setmaxnreg: the instructions of a warpgroup.
#include <cstdio>
#include <cstring>

#include "execution/warpgroups.hpp"
#include "gpulab_sim/numbers.hpp"
#include "memory/locals.hpp"
#include "observers/accumulators.hpp"
#include "ptx/addresses.hpp"
#include "tensor_cores/warpgroup_products.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

using gpulab_sim::from_bits, gpulab_sim::to_bits;

SharedMatrix read_descriptor(std::uint64_t descriptor, bool is_transposed) {
  const auto bytes_at = [&](int bit) {
    return static_cast<unsigned>(descriptor >> bit & 0x3fff) * 16;
  };
  return {resolve_in_descriptor(descriptor % 0x10000 * 16),
          bytes_at(16),
          bytes_at(32),
          std::array{16U, 128U, 64U, 32U}[descriptor >> 62],
          static_cast<unsigned>(descriptor >> 49 & 7),
          is_transposed};
}

/// An unset variable is a fault only if the product adds to it.
float read_sum(Frame& frame, Slot slot, bool adds) {
  if (const Address variable = frame.variable(slot); variable != 0 && current->locals != nullptr) {
    *pointer_to<float>(variable) = from_bits<float>(frame[slot]);
    check_local_variables(variable, sizeof(float), adds ? Access::Read : Access::Write,
                          frame.caller);
    frame[slot] = to_bits(*pointer_to<float>(variable));
  }
  return adds ? from_bits<float>(frame[slot]) : 0;
}

// d, a, b, scale-d, scale-a, scale-b, trans-a unless A is in registers, trans-b
Step decode_warpgroup_product(Instruction& instruction) {
  int n = 0;
  std::erase_if(instruction.modifiers, [&](std::string_view shape) {
    return shape.ends_with("k16") && std::sscanf(std::string(shape).c_str(), "m64n%dk", &n) == 1;
  });
  const Type::Kind kind = instruction.type(1).kind;
  require(n > 0 && n <= widest_product && n % 8 == 0 && instruction.type(0).kind == Type::Float &&
          (kind == Type::Half || kind == Type::BFloat16) && instruction.type(2).kind == kind);
  const bool a_is_shared = instruction.operands.size() == 8;
  require(a_is_shared || instruction.operands.size() == 7);
  return [=, sums = instruction.vector(0, n / 2), a = instruction.vector(1, a_is_shared ? 1 : 4),
          b = instruction.slot(2), scale_d = instruction.slot(3), scale_a = instruction.slot(4),
          scale_b = instruction.slot(5), transpose_a = instruction.slot(6),
          transpose_b = instruction.slot(a_is_shared ? 7 : 6)](Frame& frame) {
    WarpgroupPart part{};
    part.n = n;
    part.element = kind == Type::Half ? Element::Half : Element::BFloat16;
    part.negates = from_bits<int>(frame[scale_a]) != from_bits<int>(frame[scale_b]);
    part.b = read_descriptor(frame[b], frame[transpose_b] != 0);
    if (a_is_shared) {
      part.a = read_descriptor(frame[a[0]], frame[transpose_a] != 0);
    } else {
      for (std::size_t i = 0; i < a.size(); ++i)
        std::memcpy(&part.a_fragment[2 * i], &frame[a[i]], 4);
    }
    for (std::size_t i = 0; i < sums.size(); ++i)
      part.sums[i] = read_sum(frame, sums[i], frame[scale_d] % 2 != 0);

    multiply_in_warpgroup(part, frame.caller);

    std::array<Address, widest_product / 2> variables{};
    for (std::size_t i = 0; i < sums.size(); ++i) {
      frame[sums[i]] = to_bits(part.sums[i]);
      variables[i] = frame.variable(sums[i]);
    }
    if (device.launch.observers.checks)
      watch_accumulators({variables.data(), sums.size()}, part.started);
  };
}

}  // namespace

Step decode_warpgroup(Instruction& instruction) {
  if (!instruction.is({"wgmma", "setmaxnreg"})) return {};
  require(instruction.take("sync") && instruction.take("aligned"));
  if (const std::optional<int> increases = instruction.take_one({"dec", "inc"})) {
    return [=, count = instruction.slot(0)](Frame& frame) {
      set_register_count(frame[count], increases == 1, frame.caller);
    };
  }
  if (instruction.take("fence")) {
    return [](Frame& frame) {
      run_in_warpgroup("wgmma.fence", frame.caller, [](Warpgroup&, std::span<Thread>) {});
      fence_accumulators(*current);
    };
  }
  if (instruction.take("commit_group")) {
    return [](Frame& frame) {
      run_in_warpgroup("wgmma.commit_group", frame.caller,
                       [](Warpgroup& group, std::span<Thread>) { group.products.commit(); });
    };
  }
  if (instruction.take("wait_group")) {
    return [left = instruction.slot(0)](Frame& frame) {
      run_in_warpgroup("wgmma.wait_group", frame.caller,
                       [&](Warpgroup& group, std::span<Thread> threads) {
                         group.products.wait(frame[left], threads);
                       });
    };
  }
  require(instruction.take("mma_async"));
  return decode_warpgroup_product(instruction);
}

}  // namespace sim::ptx
