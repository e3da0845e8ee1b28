#include "execution/phases.hpp"

#include <fmt/core.h>

#include "execution/warpgroups.hpp"

#include "device.hpp"

namespace sim {
namespace {

bool is_waiting(const Thread& thread) {
  return thread.optional_extras && thread.optional_extras->deadlock_advice != nullptr;
}

Place describe_wait(const Thread& thread) {
  const auto& [address, state] = thread.optional_extras->awaited;
  std::string note = device.launch.describe(thread) + " waits here";
  if (address != 0) {
    note +=
        fmt::format(" for phase {}, which has had {} of {} arrivals", std::uint64_t{state.phase},
                    state.expected - state.pending, std::uint64_t{state.expected});
  }
  return {thread.sync.site(), note};
}

std::optional<Finding> explain_wrong_bytes(const Block& block) {
  for (const Thread& thread : block.threads) {
    if (!thread.awaits_mbarrier()) continue;
    const auto& [address, state] = thread.optional_extras->awaited;
    const auto found = block.optional_async->barriers.find(address);
    if (found == block.optional_async->barriers.end() || state.pending != 0) continue;
    const BarrierBytes& bytes = found->second;
    Finding finding{
        Kind::Deadlock,
        fmt::format("`{}` waits at a barrier that expects {} bytes, and its copies bring {}",
                    device.launch.name(), bytes.expected, bytes.copied),
        "A phase ends only when the two are equal. Give mbarrier.arrive.expect_tx the bytes of all "
        "copies that name the barrier. A box counts in full, even where it lies outside the "
        "tensor.",
        {describe_wait(thread), {bytes.expected_at, "the bytes are expected here"}}};
    if (bytes.loads && bytes.loads->latest != Record())
      finding.places.push_back({bytes.loads->latest.site(), "the last copy starts here"});
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> explain_waits(const Block& block) {
  Finding finding{
      Kind::Deadlock,
      fmt::format("`{}` waits at a barrier that too few threads reach", device.launch.name()),
      {},
      {}};
  for (const Thread& thread : block.threads) {
    if (!is_waiting(thread) ||
        std::ranges::count(finding.places, thread.sync.site(), &Place::site) != 0)
      continue;
    if (finding.places.empty() || thread.awaits_mbarrier())
      finding.advice = thread.optional_extras->deadlock_advice;
    finding.places.push_back(describe_wait(thread));
  }
  return finding.places.empty() ? std::nullopt : std::optional(finding);
}

}  // namespace

void note_arrival(Thread& thread, Address barrier, bool shared, bool ends_phase, Address caller) {
  ++thread.segment;
  ++thread.worker->progress;
  if (device.launch.observers.checks) order_arrival(thread, barrier, shared);
  if (ends_phase) note_phase_end(thread, barrier, shared, caller);
}

void note_phase_end(Thread& thread, Address barrier, bool shared, Address caller) {
  thread.block->phase_ended = true;
  const Observers& observers = device.launch.observers;
  if (observers.checks) order_phase_end(thread, barrier, shared);
  if (observers.counters) ++counts_at(site_at(caller)).tally.counts[Counter::barriers];
}

void report_endless_wait(const Block& block) {
  std::optional<Finding> finding;
  if (block.optional_async) {
    finding = explain_wrong_bytes(block);
    if (!finding) finding = explain_lack_of_registers(block);
    if (!finding) finding = explain_partial_warpgroup(block);
  }
  if (!finding) finding = explain_waits(block);
  if (!finding) return;
  finding->follows_race = block.optional_async && block.optional_async->has_raced;
  fail_launch(std::move(*finding), cudaErrorLaunchTimeout);
}

}  // namespace sim
