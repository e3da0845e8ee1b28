#include <fmt/core.h>

#include <utility>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"

#include "device.hpp"

namespace sim {
namespace {

bool has_exited(const Thread& thread) { return (thread.warp->live & thread.lane_bit) == 0; }

// A function's barrier is a different one for each call, as each call is inlined.
bool wait_together(const Thread& one, const Thread& other) {
  if (one.sync.source >= first_ptx_barrier || other.sync.source >= first_ptx_barrier)
    return std::max(one.sync.source, first_ptx_barrier) ==
           std::max(other.sync.source, first_ptx_barrier);
  return one.sync.source == other.sync.source && one.sync.caller == other.sync.caller;
}

void report_two_barriers(const Thread& one, const Thread& other) {
  const auto [first, second] = differing_calls(one.sync.site(), other.sync.site());
  Finding finding{
      Kind::BarrierDivergence,
      "threads of one block wait at different barriers",
      "All threads of a block must reach the same __syncthreads(). Move it out of the branch.",
      {{first, device.launch.describe(one) + " waits here"},
       {second, device.launch.describe(other) + " waits here"}}};
  if (one.sync.source == other.sync.source) {
    finding.message = "threads of one block reach a function's barrier through different calls";
    finding.advice =
        "Each call of the function is a barrier of its own, and all threads of a block must "
        "reach the same one. Call it once, outside the branch.";
    finding.places.push_back({one.sync.site(), "the barrier"});
  }
  fail_launch(std::move(finding), cudaErrorLaunchFailure);
}

void warn_of_skipped_barrier(const Block& block, const Thread& waiting) {
  if (!first_time(Kind::BarrierDivergence, waiting.sync.site())) return;
  const Thread& gone = *std::ranges::find_if(block.threads, has_exited);
  report({Kind::BarrierDivergence,
          fmt::format("{} of a block's {} threads exit without reaching a barrier",
                      block.threads.size() - block.live, block.threads.size()),
          "Today's GPUs let the others go on, but CUDA does not promise it. Put the guard around "
          "the work, and let every thread reach the barrier.",
          {{waiting.sync.site(), device.launch.describe(gone) + " never gets here"}},
          Severity::Warning});
}

}  // namespace

Thread& device_thread(const char* function) {
  if (current != nullptr) return *current;
  stop_program(
      {Kind::InvalidLaunch,
       fmt::format("host code calls {}, which only a kernel can", function),
       "nvcc refuses this, and a kernel that is called through a pointer does not run. Device code "
       "runs only from a launch: kernel<<<blocks, threads>>>(...).",
       {{site_here(), "this is reached without a launch"}}});
}

void complete_barrier(Block& block) {
  for (const Warp& warp : block.warps) {
    if (warp.at_warp_op != 0) return report_stuck_warp_op(warp);
  }
  const Arrivals arrivals = std::exchange(block.arrivals, {});
  const Thread& first = *std::ranges::find_if_not(block.threads, has_exited);
  if (!arrivals.at_one_barrier) {
    return report_two_barriers(first, *std::ranges::find_if(block.threads, [&](const Thread& each) {
                                 return !has_exited(each) && !wait_together(each, first);
                               }));
  }
  if (block.live < block.threads.size()) warn_of_skipped_barrier(block, first);

  block.votes = arrivals.votes;
  block.last_barrier = first.sync.caller;
  for (Warp& warp : block.warps) warp.ready = std::exchange(warp.at_barrier, 0);
  const Observers& observers = device.launch.observers;
  if (observers.checks) order_block(block);
  if (observers.counters) time_barrier(block, first.sync.site());
  if (observers.counters) ++counts_at(first.sync.site()).tally.counts[Counter::barriers];
}

}  // namespace sim

namespace gpulab_sim::abi {

int barrier(int id, bool vote) noexcept {
  using namespace sim;
  Thread& thread = device_thread("__syncthreads()");
  thread.sync.caller = SIM_DEVICE_CALLER;
  thread.sync.source = id;
  ++thread.segment;
  Arrivals& arrivals = thread.block->arrivals;
  if (arrivals.first == nullptr) arrivals.first = &thread;
  arrivals.at_one_barrier &= wait_together(*arrivals.first, thread);
  arrivals.votes += vote ? 1 : 0;
  wait_in(&Warp::at_barrier);
  return thread.block->votes;
}

void fence(bool whole_device, Order order) noexcept {
  sim::Thread& thread = sim::device_thread("__threadfence()");
  ++thread.segment;
  if (sim::device.launch.observers.checks) {
    sim::order_fence(thread, whole_device, order);
  } else {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

}  // namespace gpulab_sim::abi
