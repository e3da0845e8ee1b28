// Barriers, fences and the operations that the lanes of a warp do together.
#include "execution/lanes.hpp"
#include "execution/phases.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/mbarrier.hpp"
#include "observers/async_races.hpp"
#include "ptx/addresses.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

namespace abi = gpulab_sim::abi;

/// One of a block's barriers, for only `count` of its threads.
void arrive_at_named_barrier(unsigned number, unsigned count, bool waits, Address caller) {
  Thread& thread = *current;
  NamedBarrier& barrier = thread.block->named_barriers[number];
  const Address key = number + 1;  // no address of a variable
  const std::uint16_t phase = barrier.phase;
  settle_stores(thread);
  // A warp always counts as 32 threads.
  const Lanes live = thread.warp->live;
  barrier.arrived += thread.lane == std::countr_zero(live) ? 1 + std::popcount(~live) : 1;
  const bool ends_phase = barrier.arrived >= count;
  if (ends_phase) barrier = {0, static_cast<std::uint16_t>(phase + 1)};
  note_arrival(thread, key, true, ends_phase, caller);
  if (!waits) return wait_in(&Warp::ready);  // so that the warp arrives as one
  wait_for_phase(thread, caller,
                 "A barrier with a thread count waits until that many threads have come to a "
                 "bar.sync or bar.arrive with its number.",
                 [&] { return barrier.phase != phase; });
  if (device.launch.observers.checks) order_wait(thread, key, true);
}

Step decode_barrier(Instruction& instruction) {
  instruction.take("cta");
  instruction.take("aligned");
  const bool waits = instruction.take("sync");
  if (waits && instruction.take("warp"))
    return [mask = instruction.slot(0)](Frame& frame) {
      abi::warp_operation(WarpOp::Sync, frame[mask]);
    };
  require(waits || instruction.take("arrive"));
  const bool has_count = instruction.operands.size() > 1;
  return
      [=, name = instruction.slot(0), count = instruction.slot(has_count ? 1 : 0)](Frame& frame) {
        const unsigned number = frame[name] % barriers_per_block;
        const auto threads = static_cast<unsigned>(frame[count]);
        if (has_count && (number != 0 || !waits || threads < device.launch.block_threads()))
          return arrive_at_named_barrier(number, threads, waits, frame.caller);
        abi::barrier(first_ptx_barrier + static_cast<int>(number), false);
      };
}

Step decode_fence(Instruction& instruction) {
  // Of these, only the one between shared memory and the asynchronous operations is checked for.
  if (instruction.take_one({"proxy", "mbarrier_init"})) {
    const bool orders = instruction.take("async") && !instruction.take("global");
    instruction.modifiers.clear();
    return [=](Frame&) {
      if (orders && device.launch.observers.checks) order_proxy_fence(*current);
    };
  }
  const bool whole_device = instruction.take_one({"cta", "gl", "gpu", "sys"}) != 0;
  const int order = instruction.take_one({"acquire", "release", "acq_rel", "sc"}).value_or(2);
  return [=](Frame&) {
    abi::fence(whole_device, order == 0   ? Order::Acquire
                             : order == 1 ? Order::Release
                                          : Order::AcquireRelease);
  };
}

Step decode_mbarrier(Instruction& instruction) {
  instruction.take_one({"acquire", "release"});
  instruction.take_one({"cta", "cluster"});  // a block is a cluster of its own
  const AddressSpace space = take_space(instruction);
  const auto at = [=](std::uint64_t address) { return pointer_to(resolve(space, address)); };
  if (instruction.take("inval")) return [](Frame&) {};
  if (instruction.take("pending_count"))
    return assign(instruction, 1, [](Sources x) { return abi::token_pending(x.a); });
  if (instruction.take("init")) {
    return [=, address = instruction.slot(0), count = instruction.slot(1)](Frame& frame) {
      abi::mbarrier_init(at(frame[address]), static_cast<std::uint32_t>(frame[count]));
    };
  }
  if (const std::optional<int> drops = instruction.take_one({"arrive", "arrive_drop"})) {
    instruction.take("noComplete");
    if (instruction.take("expect_tx")) {
      return assign(instruction, 2, [=](Sources x) {
        abi::mbarrier_expect_bytes(at(x.a), static_cast<std::uint32_t>(x.b));
        return abi::mbarrier_arrive(at(x.a), 1, drops == 1);
      });
    }
    const bool has_count = instruction.operands.size() == 3;
    return assign(instruction, has_count ? 2 : 1, [=](Sources x) {
      return abi::mbarrier_arrive(at(x.a), has_count ? static_cast<std::uint32_t>(x.b) : 1,
                                  drops == 1);
    });
  }
  if (instruction.take("expect_tx")) {
    instruction.take("relaxed");
    return [=, address = instruction.slot(0), bytes = instruction.slot(1)](Frame& frame) {
      abi::mbarrier_expect_bytes(at(frame[address]), static_cast<std::uint32_t>(frame[bytes]));
    };
  }
  require(instruction.take_one({"test_wait", "try_wait"}).has_value());
  instruction.operands.resize(3);  // without the time limit
  return assign(instruction, 2, [=, by_parity = instruction.take("parity")](Sources x) {
    return abi::mbarrier_wait(at(x.a), by_parity ? x.b % 2 != 0 : abi::token_parity(x.b), false);
  });
}

Step decode_shuffle(Instruction& instruction) {
  enum Mode : std::uint8_t { Up, Down, Butterfly, Index };
  const int mode = instruction.take_one({"up", "down", "bfly", "idx"}).value_or(Index);
  return
      [=, value = instruction.slot(1), operand = instruction.slot(2), limits = instruction.slot(3),
       mask = instruction.slot(4), results = instruction.operands[0]](Frame& frame) {
        const int lane = current->lane;
        const auto step = static_cast<int>(frame[operand] % warp_size);
        const auto segment = static_cast<int>((frame[limits] >> 8) % warp_size);
        const int limit = (lane & segment) | static_cast<int>(frame[limits] % warp_size & ~segment);
        const int source = std::array{lane - step, lane + step, lane ^ step,
                                      (lane & segment) | (step & ~segment)}[mode];
        const bool is_valid = mode == Up ? source >= limit : source <= limit;
        frame[results[0]] =
            abi::warp_operation(WarpOp::Shuffle, frame[mask],
                                static_cast<std::uint32_t>(frame[value]), is_valid ? source : lane);
        if (results.size() > 1) frame[results[1]] = is_valid ? 1 : 0;
      };
}

Step decode_vote(Instruction& instruction) {
  enum Mode : std::uint8_t { All, Any, Uniform, Ballot };
  const int mode = instruction.take_one({"all", "any", "uni", "ballot"}).value_or(Ballot);
  return assign(instruction, 2, [=](Sources x) -> std::uint64_t {
    const bool vote = x.a % 2 != 0;
    const std::uint64_t lanes =
        abi::warp_operation(WarpOp::Ballot, x.b, vote != (mode == All) ? 1 : 0);
    if (mode == Ballot) return lanes;
    if (mode == Uniform) return lanes == 0 || lanes == (x.b & current->warp->live) ? 1 : 0;
    return (lanes == 0) == (mode == All) ? 1 : 0;
  });
}

Step decode_warp_operation(Instruction& instruction) {
  require(instruction.take("sync"));
  if (instruction.is({"shfl"})) return decode_shuffle(instruction);
  if (instruction.is({"vote"})) return decode_vote(instruction);
  if (instruction.is({"elect"})) {
    return [results = instruction.vector(0, 2), mask = instruction.slot(1)](Frame& frame) {
      const int leader = std::countr_zero(abi::warp_operation(WarpOp::Ballot, frame[mask], 1));
      frame[results[0]] = leader;
      frame[results[1]] = leader == current->lane ? 1 : 0;
    };
  }
  using enum WarpOp;
  const std::optional<int> op =
      instruction.take_one({"any", "add", "min", "max", "and", "or", "xor"});
  const Type type = instruction.type();
  require(op && type.is_integer());
  return assign(instruction, 2, [=](Sources x) {
    return abi::warp_operation(std::array{Match, Add, Min, Max, And, Or, Xor}[*op], x.b,
                               type.extend(x.a));
  });
}

}  // namespace

Step decode_synchronisation(Instruction& instruction) {
  if (instruction.is({"bar", "barrier"})) return decode_barrier(instruction);
  if (instruction.is({"fence", "membar"})) return decode_fence(instruction);
  if (instruction.is({"mbarrier"})) return decode_mbarrier(instruction);
  if (instruction.is({"shfl", "vote", "elect", "match", "redux"}))
    return decode_warp_operation(instruction);
  if (instruction.is({"activemask"}))
    return assign(instruction, 0,
                  [](Sources) { return abi::warp_operation(WarpOp::ActiveMask, all_lanes); });
  if (instruction.is({"trap"})) return [](Frame&) { abi::trap(); };
  if (instruction.is({"exit"})) return [](Frame&) { end_thread(); };
  if (instruction.is({"nanosleep"})) return [](Frame&) {};
  return {};
}

}  // namespace sim::ptx
