#include "gpulab_sim/mbarrier.hpp"

#include <fmt/core.h>

#include "execution/phases.hpp"
#include "execution/sync.hpp"
#include "hooks/device_access.hpp"
#include "hooks/host_access.hpp"
#include "hooks/pipeline.hpp"
#include "observers/overlap.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::BarrierState;

std::atomic_ref<BarrierState> barrier_state(Address barrier) {
  return std::atomic_ref(*pointer_to<BarrierState>(barrier));
}

[[noreturn]] void fail_barrier(Kind kind, std::string message, const char* advice, SiteId site) {
  fail_thread(
      {kind, std::move(message), advice, {{site, device.launch.describe(*current) + " uses it"}}},
      cudaErrorLaunchFailure);
}

/// Also brings the block's shared memory back, if another block has run since.
CheckedAccess check_barrier(const void* barrier, Address caller) {
  if (current == nullptr) gpulab_sim::abi::unsupported("cuda::barrier in host code");
  settle_stores(*current);
  const RawAccess raw{address_of(barrier), sizeof(BarrierState), Access::Atomic};
  Allocation* allocation = check_address(raw);
  if (allocation == nullptr) gpulab_sim::abi::unsupported("a barrier that is a local variable");
  if (raw.address % raw.size != 0)
    fail_thread(explain_misaligned(raw, raw.size), cudaErrorMisalignedAddress);
  const CheckedAccess checked{*allocation, allocation->offset_of(raw.address), raw.size,
                              site_at(caller)};
  if (std::bit_cast<std::uint64_t>(barrier_state(raw.address).load()) == 0) {
    fail_barrier(Kind::UninitializedRead,
                 fmt::format("a barrier in {} is used before init()", allocation->describe()),
                 "Let one thread call init(), and then call __syncthreads() before any uses it.",
                 checked.site);
  }
  return checked;
}

BarrierState after_arrival(BarrierState state, std::uint64_t count, bool drops, SiteId site) {
  if (count > state.pending) {
    fail_barrier(Kind::BarrierDivergence,
                 fmt::format("{} arrivals come to a barrier whose phase has room for {}", count,
                             std::uint64_t{state.pending}),
                 "Give init() the number of arrivals in one phase.", site);
  }
  if (drops) state.expected -= count;
  state.pending -= count;
  if (state.pending > 0) return state;
  return {state.expected, state.expected, state.phase + 1U, 1};
}

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

void mbarrier_init(void* barrier, std::uint64_t count) noexcept {
  using namespace sim;
  if (count > most_arrivals) unsupported("a barrier for more than 1048575 arrivals");
  const RawAccess raw{address_of(barrier), sizeof(BarrierState), Access::Write};
  current == nullptr ? host_access(raw, SIM_CALLER) : device_access(raw, SIM_DEVICE_CALLER);
  *static_cast<BarrierState*>(barrier) = {count, count, 0, 1};
}

std::uint64_t mbarrier_arrive(void* barrier, std::uint64_t count, bool drops) noexcept {
  using namespace sim;
  const CheckedAccess checked = check_barrier(barrier, SIM_DEVICE_CALLER);
  Thread& thread = *current;
  const auto state = barrier_state(checked.address());
  BarrierState before = state;
  while (!state.compare_exchange_weak(before, after_arrival(before, count, drops, checked.site)))
    continue;
  if (device.launch.observers.checks) observe_atomic(checked, false, true);
  note_arrival(thread, checked.address(), checked.is_shared(), before.pending == count,
               SIM_DEVICE_CALLER);
  return std::bit_cast<std::uint64_t>(before);
}

void mbarrier_add_copies(void* barrier) noexcept {
  using namespace sim;
  const CheckedAccess checked = check_barrier(barrier, SIM_DEVICE_CALLER);
  const BarrierState state = barrier_state(checked.address());
  for (AsyncCopy& copy : current->extras().copies) {
    if (copy.barrier != 0) continue;
    copy.barrier = checked.address();
    copy.phase = state.phase;
  }
  tie_fresh_copies(checked.address(), state.phase % 2 != 0);
  // Whoever waits for a barrier in global memory may be in another block.
  if (!checked.is_shared()) finish_copies(*current->block, checked.address(), UINT64_MAX);
  if (device.launch.observers.checks)
    order_arrival(*current, checked.address(), checked.is_shared());
}

bool mbarrier_wait(const void* barrier, bool parity, bool blocks) noexcept {
  using namespace sim;
  const Address caller = SIM_DEVICE_CALLER;
  const CheckedAccess checked = check_barrier(barrier, caller);
  Thread& thread = *current;
  if (device.launch.observers.checks) observe_atomic_read(checked);
  count_wait_for_phase(checked.address(), parity);
  const auto has_ended = [&] {
    check_address({checked.address(), checked.size, Access::Atomic});
    BarrierState state = barrier_state(checked.address());
    if ((state.phase % 2 != 0) == parity) return false;
    if (checked.is_shared() && state.has_copies != 0) {
      finish_copies(*thread.block, checked.address(), state.phase);
      state.has_copies = state.expected == 0 ? 1 : 0;  // all zeros would mean no init()
      barrier_state(checked.address()) = state;
    }
    if (device.launch.observers.checks) order_wait(thread, checked.address(), checked.is_shared());
    return true;
  };
  bool ended = false;
  int looks = 0;
  wait_for_phase(thread, caller,
                 "A phase ends after as many arrivals as init() was given. A thread that leaves "
                 "early must call arrive_and_drop(), and each stage of a pipeline needs its "
                 "producer_commit() and consumer_release().",
                 [&] { return (ended = has_ended()) || (!blocks && ++looks > 1); });
  return ended;
}

}  // namespace gpulab_sim::abi
