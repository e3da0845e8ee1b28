#include "execution/mbarrier.hpp"

#include <fmt/core.h>

#include "execution/phases.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/mbarrier.hpp"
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

/// Null unless bulk copies use the barrier.
BarrierBytes* find_bytes(Address barrier) {
  if (current == nullptr || !current->block->optional_async) return nullptr;
  auto& barriers = current->block->optional_async->barriers;
  const auto found = barriers.find(barrier);
  return found == barriers.end() ? nullptr : &found->second;
}

BarrierBytes& check_bytes(Address barrier, Address caller) {
  const CheckedAccess checked = check_barrier(pointer_to(barrier), caller);
  if (!checked.is_shared()) gpulab_sim::abi::unsupported("expect_tx outside shared memory");
  if (device.launch.observers.checks) observe_atomic(checked, false, true);
  return current->block->async().barriers[barrier];
}

/// Starts the next phase, if this one has all its arrivals and bytes.
BarrierState end_phase_if_due(BarrierState state, BarrierBytes* bytes) {
  if (state.pending > 0 || (bytes != nullptr && bytes->copied != bytes->expected)) return state;
  if (bytes != nullptr) {
    if (bytes->loads) bytes->loads->is_closed = true;
    *bytes = {.loads = nullptr, .ended_loads = bytes->loads};
  }
  return {state.expected, state.expected, state.phase + 1U, 1};
}

void add_bytes(Address barrier, BarrierBytes& bytes, std::uint64_t expected, std::uint64_t copied,
               Address caller) {
  bytes.expected += expected;
  bytes.copied += copied;
  const BarrierState before = barrier_state(barrier);
  const BarrierState after = barrier_state(barrier) = end_phase_if_due(before, &bytes);
  if (after.phase != before.phase) note_phase_end(*current, barrier, true, caller);
}

BarrierState after_arrival(BarrierState state, std::uint64_t count, bool drops, SiteId site,
                           BarrierBytes* bytes) {
  if (count > state.pending) {
    fail_barrier(
        Kind::BarrierDivergence,
        fmt::format("{} arrivals come to a barrier whose phase has room for {}", count,
                    std::uint64_t{state.pending}),
        bytes != nullptr && bytes->copied != bytes->expected
            ? "The phase still waits for bytes. Give mbarrier.init the number of arrivals in "
              "one phase, each arrive.expect_tx among them, and expect_tx the bytes of all "
              "its copies."
            : "Give init() the number of arrivals in one phase.",
        site);
  }
  if (drops) state.expected -= count;
  state.pending -= count;
  return end_phase_if_due(state, bytes);
}

const char* advice_on_endless_phase(const Thread& thread) {
  if (thread.stated_caller != 0) {  // in inline PTX
    return "A phase ends after as many arrivals as mbarrier.init was given, so check that count. "
           "Check the parity too: a wait for the first phase takes 0, the next 1, and so on in "
           "turn. At a new barrier a wait with 1 passes at once, which is how a producer starts "
           "on an empty stage.";
  }
  return "A phase ends after as many arrivals as init() was given. A thread that leaves early must "
         "call arrive_and_drop(), and each stage of a pipeline needs its producer_commit() and "
         "consumer_release().";
}

}  // namespace

AsyncGroupPointer loads_of_phase(Address barrier, Address caller) {
  BarrierBytes& bytes = check_bytes(barrier, caller);
  if (!bytes.loads) bytes.loads = std::make_shared<AsyncGroup>(AsyncKind::Load);
  return bytes.loads;
}

void complete_bytes(Address barrier, std::uint64_t bytes, Address caller) {
  tie_fresh_copies(barrier, barrier_state(barrier).load().phase % 2 != 0);
  add_bytes(barrier, *find_bytes(barrier), 0, bytes, caller);
}

}  // namespace sim

namespace gpulab_sim::abi {

void mbarrier_init(void* barrier, std::uint64_t count) noexcept {
  using namespace sim;
  if (count > most_arrivals) unsupported("a barrier for more than 1048575 arrivals");
  const RawAccess raw{address_of(barrier), sizeof(BarrierState), Access::Write};
  current == nullptr ? host_access(raw, SIM_CALLER) : device_access(raw, SIM_DEVICE_CALLER);
  *static_cast<BarrierState*>(barrier) = {count, count, 0, 1};
  if (BarrierBytes* bytes = find_bytes(raw.address)) *bytes = {};
}

std::uint64_t mbarrier_arrive(void* barrier, std::uint64_t count, bool drops) noexcept {
  using namespace sim;
  const CheckedAccess checked = check_barrier(barrier, SIM_DEVICE_CALLER);
  Thread& thread = *current;
  const auto state = barrier_state(checked.address());
  BarrierState before = state;
  BarrierState after{};
  do {
    after = after_arrival(before, count, drops, checked.site, find_bytes(checked.address()));
  } while (!state.compare_exchange_strong(before, after));
  if (device.launch.observers.checks) observe_atomic(checked, false, true);
  note_arrival(thread, checked.address(), checked.is_shared(), after.phase != before.phase,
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

void mbarrier_expect_bytes(void* barrier, std::uint64_t bytes) noexcept {
  using namespace sim;
  const Address caller = SIM_DEVICE_CALLER;
  BarrierBytes& counted = check_bytes(address_of(barrier), caller);
  counted.expected_at = site_at(caller);
  add_bytes(address_of(barrier), counted, bytes, 0, caller);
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
    thread.extras().awaited = {checked.address(), state};
    if ((state.phase % 2 != 0) == parity) return false;
    const BarrierBytes* bytes = find_bytes(checked.address());
    if (bytes != nullptr && bytes->ended_loads) bytes->ended_loads->add_wait(thread);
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
  wait_for_phase(thread, caller, advice_on_endless_phase(thread),
                 [&] { return (ended = has_ended()) || (!blocks && ++looks > 1); });
  thread.extras().awaited = {};
  return ended;
}

}  // namespace gpulab_sim::abi
