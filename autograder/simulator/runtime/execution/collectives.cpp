#include "execution/collectives.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/lanes.hpp"

#include "device.hpp"

namespace sim {
namespace {

const Collective& collective_of(const Thread& thread) {
  return *pointer_to<Collective>(thread.sync.value);
}

}  // namespace

void Parts::access(int lane, const RawAccess& raw, int instruction, bool matrix_row,
                   const void* data) const {
  Thread& thread = warp_.threads[lane];
  current = &thread;
  device_access(raw, thread.sync.caller, instruction);
  if (matrix_row && device.launch.observers.any) (thread.next_request - 1)->has_matrix_rows = true;
  if (is_read(raw.access)) return;
  std::memcpy(pointer_to(raw.address), data, raw.size);
  settle_stores(thread);
}

void Parts::fail_for_arguments(int lane) const {
  const Thread& thread = warp_.threads[lane];
  fail_launch(
      {Kind::WarpMask,
       fmt::format("the lanes of a warp give {} different arguments", collective(lane).name),
       "The warp moves one matrix together. Compute the pointer and the leading dimension "
       "from the warp's number, not from the thread's.",
       {{thread.sync.site(), device.launch.describe(thread) + " differs from lane 0"}}},
      cudaErrorIllegalInstruction);
}

void run_collective(Collective collective, Address caller) {
  Thread& thread = *current;
  thread.sync = {address_of(&collective), caller, all_lanes, 0, WarpOp::Collective, {}};
  if (collective.uses_memory) ++thread.segment;
  wait_in(&Warp::at_warp_op);
}

bool in_same_collective(const Thread& one, const Thread& other) {
  return one.sync.caller == other.sync.caller &&
         collective_of(one).name == collective_of(other).name;
}

void compute_collective(Warp& warp, Lanes present) {
  if (present != all_lanes) return fail_for_absent_lanes(warp, present);
  const Collective& collective = collective_of(warp.threads[0]);
  if (collective.uses_memory && device.launch.observers.checks) order_lanes(warp, all_lanes, true);
  collective.compute(Parts(warp));
  current = nullptr;
}

void fail_for_absent_lanes(const Warp& warp, Lanes present) {
  const Thread& caller = warp.threads[std::countr_zero(present)];
  const int absent = std::countr_zero(~present);
  const bool exists = (warp.existing >> absent & 1) != 0;
  Finding finding{
      Kind::WarpMask,
      fmt::format("{} needs all 32 lanes of a warp, and only {} make the call",
                  collective_of(caller).name, std::popcount(present)),
      exists ? "Each lane holds a part of the matrix. A branch or an early return before the call "
               "must go the same way for the whole warp: base it on the warp's number."
             : "Each lane holds a part of the matrix. Make the block's size a multiple of 32.",
      {{caller.sync.site(), device.launch.describe(caller) + " makes the call"}}};
  if ((warp.live >> absent & 1) != 0) {
    const Thread& other = warp.threads[absent];
    finding.places.push_back({other.sync.site(), device.launch.describe(other) + " waits here"});
  }
  fail_launch(std::move(finding), cudaErrorIllegalInstruction);
}

}  // namespace sim
