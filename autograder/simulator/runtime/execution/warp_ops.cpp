#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "execution/collectives.hpp"
#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/numbers.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::from_bits;
using gpulab_sim::to_bits;

constexpr const char* mask_advice =
    "Only the lanes that make the call have a value to share. Let the whole warp make it, with "
    "a neutral value in idle lanes, or get the mask from __ballot_sync() before the branch.";

const char* op_name(WarpOp op) {
  switch (op) {
    case WarpOp::Sync:
      return "__syncwarp()";
    case WarpOp::Shuffle:
      return "shuffle";
    case WarpOp::Ballot:
      return "vote";
    case WarpOp::Match:
      return "match";
    case WarpOp::Collective:
      return "matrix operation";
    default:
      return "warp reduction";
  }
}

// Reading an absent lane is harmless when the value is thrown away, as the upper lanes of a
// reduction do. So such a read gets a huge value, and is an error only if that reaches memory.

bool is_floating(Number type) { return type == Number::Float || type == Number::Double; }
bool is_wide(Number type) {
  return type == Number::Int64 || type == Number::UInt64 || type == Number::Double;
}

// A half has no value so huge that right results keep clear of it, so 16-bit types get a NaN.
constexpr std::uint32_t pair_of_nans = 0x7fff7fff;
bool is_narrow(Number type) { return type >= Number::Half; }

double magnitude(std::uint64_t bits, Number type) {
  if (is_narrow(type)) return static_cast<std::uint16_t>(bits) == 0x7fff ? HUGE_VAL : 0;
  if (type == Number::Float) return std::fabs(from_bits<float>(bits));
  if (type == Number::Double) return std::fabs(from_bits<double>(bits));
  return std::fabs(is_wide(type) ? static_cast<double>(from_bits<std::int64_t>(bits))
                                 : from_bits<std::int32_t>(bits));
}

std::uint64_t poison(Number type, int distance) {
  // Both signs, so that neither a minimum nor a maximum can hide them all.
  const double huge = std::bit_width(static_cast<unsigned>(distance)) % 2 == 0 ? -2.7e30 : 1e30;
  if (type == Number::Float) return to_bits(static_cast<float>(huge));
  if (type == Number::Double) return to_bits(huge);
  return is_narrow(type) ? pair_of_nans : 0x0a5a5a5a;
}

bool looks_poisoned(std::uint64_t bits, std::size_t bytes, Number type) {
  if (is_narrow(type)) return bytes == 2 ? bits == 0x7fff : bytes == 4 && bits == pair_of_nans;
  if (bytes != (is_wide(type) ? 8 : 4)) return false;
  const double size = magnitude(bits, type);
  return is_floating(type) ? size > 1e24 && size < 1e36 : size > 1 << 26 && size < 0x7f000000;
}

bool values_are_modest(const Warp& warp, Lanes group) {
  bool modest = true;
  for_each_lane(group, [&](int lane) {
    const Thread& thread = warp.threads[lane];
    const Number type = thread.sync.type;
    modest &= thread.taint.site != no_site ||
              magnitude(thread.sync.value, type) < (is_floating(type) ? 1e15 : 1 << 20);
  });
  return modest;
}

void warn_of_exited_lane(const Thread& caller, int lane) {
  const PendingSync& call = caller.sync;
  if (!first_time(Kind::WarpMask, call.site())) return;
  report({Kind::WarpMask,
          fmt::format("the mask {:#010x} of a {} names lane {}, which has exited", call.mask,
                      op_name(call.op), lane),
          mask_advice,
          {{call.site(), device.launch.describe(caller) + " makes the call"}},
          Severity::Warning});
}

void shuffle(Warp& warp, Lanes group) {
  std::array<std::pair<std::uint64_t, Taint>, warp_size> received;
  std::optional<bool> modest;
  for_each_lane(group, [&](int lane) {
    const Thread& thread = warp.threads[lane];
    const PendingSync& call = thread.sync;
    const Lanes source = Lanes{1} << call.source;
    received[lane] = {call.value, thread.taint};
    if ((group & source) != 0) {
      const Thread& giver = warp.threads[call.source];
      received[lane].first = giver.sync.value;
      if (giver.taint.site != no_site) received[lane].second = giver.taint;
      return;
    }
    if ((call.mask & warp.existing & source) != 0) warn_of_exited_lane(thread, call.source);
    if (!modest) modest = values_are_modest(warp, group);
    if (*modest) {
      received[lane] = {
          poison(call.type, std::abs(call.source - lane)),
          {call.site(), call.type, static_cast<std::uint8_t>(call.source), thread.id}};
    }
  });
  for_each_lane(group, [&](int lane) {
    std::tie(warp.threads[lane].sync.value, warp.threads[lane].taint) = received[lane];
  });
}

void match(Warp& warp, Lanes group) {
  std::array<Lanes, warp_size> equal{};
  for_each_lane(group, [&](int lane) {
    for_each_lane(group, [&](int other) {
      if (warp.threads[lane].sync.value == warp.threads[other].sync.value)
        equal[lane] |= 1U << other;
    });
  });
  for_each_lane(group, [&](int lane) { warp.threads[lane].sync.value = equal[lane]; });
}

// The operations that give every lane the same result.
std::int64_t combine(const Warp& warp, Lanes group, WarpOp op) {
  if (op == WarpOp::ActiveMask) return group;
  std::int64_t result = 0;
  for_each_lane(group, [&](int lane) {
    const auto value = static_cast<std::int64_t>(warp.threads[lane].sync.value);
    const bool first = lane == std::countr_zero(group);
    switch (op) {
      case WarpOp::Ballot:
        result |= value << lane;
        break;
      case WarpOp::Min:
        result = first ? value : std::min(result, value);
        break;
      case WarpOp::Max:
        result = first ? value : std::max(result, value);
        break;
      case WarpOp::And:
        result = first ? value : result & value;
        break;
      case WarpOp::Or:
        result |= value;
        break;
      case WarpOp::Xor:
        result ^= value;
        break;
      default:
        result += value;
    }
  });
  return result;
}

void complete_group(Warp& warp, Lanes group) {
  const Thread& leader = warp.threads[std::countr_zero(group)];
  const WarpOp op = leader.sync.op;
  const Lanes exited = leader.sync.mask & warp.existing & ~warp.live;
  if (exited != 0 && op != WarpOp::Sync && op != WarpOp::Shuffle && op != WarpOp::ActiveMask &&
      op != WarpOp::Collective) {
    warn_of_exited_lane(leader, std::countr_zero(exited));
  }
  if (op == WarpOp::Shuffle) {
    shuffle(warp, group);
  } else if (op == WarpOp::Match) {
    match(warp, group);
  } else if (op == WarpOp::Collective) {
    compute_collective(warp, group);
  } else if (op != WarpOp::Sync) {
    const std::int64_t result = combine(warp, group, op);
    for_each_lane(group, [&](int lane) { warp.threads[lane].sync.value = result; });
  }
  const Observers& observers = device.launch.observers;
  if (observers.checks && op != WarpOp::ActiveMask)
    order_lanes(warp, leader.sync.mask & warp.existing, op == WarpOp::Sync);
  if (observers.counters && op != WarpOp::Collective && op != WarpOp::Sync)
    time_warp_operation(warp, leader.sync.site());
  if (observers.counters) ++counts_at(leader.sync.site()).tally.counts[Counter::warp_operations];
  warp.at_warp_op &= ~group;
  warp.ready |= group;
}

// The waiting lanes that are in the same call as this one. Two calls of one operation with one
// mask pair up wherever they are in the source, as on hardware.
Lanes companions(const Warp& warp, const Thread& leader) {
  Lanes found = 0;
  for_each_lane(warp.at_warp_op, [&](int lane) {
    const Thread& thread = warp.threads[lane];
    const bool same = thread.sync.op == leader.sync.op && thread.sync.mask == leader.sync.mask;
    if (same && leader.sync.op == WarpOp::Collective && !in_same_collective(thread, leader)) return;
    const bool converged =
        thread.sync.caller == leader.sync.caller && thread.position == leader.position;
    if (same && (converged || leader.sync.op != WarpOp::ActiveMask)) found |= 1U << lane;
  });
  return found;
}

}  // namespace

void complete_warp_ops(Warp& warp) {
  for (Lanes left = warp.at_warp_op; left != 0;) {
    const Thread& leader = warp.threads[std::countr_zero(left)];
    const Lanes group = companions(warp, leader);
    left &= ~group;
    const bool all_here = group == (leader.sync.mask & warp.live);
    if (all_here && leader.sync.op != WarpOp::ActiveMask) complete_group(warp, group);
  }
  // __activemask() answers only once no further lane can catch up.
  for_each_lane(warp.ready == 0 ? warp.at_warp_op : 0, [&](int lane) {
    const Thread& leader = warp.threads[lane];
    if (leader.sync.op == WarpOp::ActiveMask && (warp.at_warp_op & leader.lane_bit) != 0) {
      complete_group(warp, companions(warp, leader));
    }
  });
}

void report_stuck_warp_op(const Warp& warp) {
  const Thread& caller = warp.threads[std::countr_zero(warp.at_warp_op)];
  const PendingSync& call = caller.sync;
  if (call.op == WarpOp::Collective) return fail_for_absent_lanes(warp, companions(warp, caller));
  const Thread& missing =
      warp.threads[std::countr_zero(call.mask & warp.live & ~companions(warp, caller))];
  const std::string instead =
      (warp.at_barrier & missing.lane_bit) != 0
          ? "this barrier"
          : fmt::format("a {} with the mask {:#010x}", op_name(missing.sync.op), missing.sync.mask);
  fail_launch({Kind::WarpMask,
               fmt::format("the mask {:#010x} of a {} names lane {}, which never makes that call",
                           call.mask, op_name(call.op), missing.lane),
               mask_advice,
               {{call.site(), device.launch.describe(caller) + " waits here for it"},
                {missing.sync.site(),
                 fmt::format("{} waits at {}", device.launch.describe(missing), instead)}}},
              cudaErrorIllegalInstruction);
}

void check_tainted_value(const Taint& taint, std::uint64_t bits, std::size_t size, SiteId site) {
  if (!looks_poisoned(bits, size, taint.type)) return;
  if (!first_time(Kind::WarpMask, taint.site, site)) return;
  report({Kind::WarpMask,
          fmt::format(
              "a shuffle reads lane {}, which does not take part, and the undefined value is used",
              taint.source),
          "Only lanes that make the call have a value to give. Let the whole warp make it, with a "
          "neutral value in idle lanes.",
          {{taint.site,
            device.launch.describe(current->block->number, taint.reader) + " reads that lane"},
           {site, device.launch.describe(*current) + " stores a result that depends on it"}}});
}

}  // namespace sim

namespace gpulab_sim::abi {

std::uint64_t warp_operation(WarpOp op, unsigned mask, std::uint64_t value, int source,
                             Number type) noexcept {
  using namespace sim;
  Thread& thread = device_thread("a warp function");
  thread.sync = {value, SIM_DEVICE_CALLER, mask, source, op, type};
  if (op == WarpOp::Sync) ++thread.segment;
  if ((mask & thread.lane_bit) == 0) {
    fail_thread({Kind::WarpMask,
                 fmt::format("lane {} makes a {} with the mask {:#010x}, which leaves it out",
                             thread.lane, op_name(op), mask),
                 "The mask must name every lane that makes the call. To work in groups of fewer "
                 "than 32, keep the full mask and pass a width.",
                 {{thread.sync.site(), device.launch.describe(thread) + " makes the call"}}},
                cudaErrorIllegalInstruction);
  }
  wait_in(&Warp::at_warp_op);
  return thread.sync.value;
}

}  // namespace gpulab_sim::abi
