#include "execution/lanes.hpp"

#include <utility>

#include "device.hpp"

[[gnu::tls_model("initial-exec")]] __thread uint3 threadIdx;

namespace sim {
namespace {

// After a fatal fault the rest of the block runs on a little, which may reveal a race as its cause.
constexpr std::int64_t steps_after_fault = 1 << 20;

/// Makes the next lane the running thread. Null means that the scheduler is next.
[[gnu::always_inline]] inline Thread* take_next_lane(Worker& worker) {
  const Lanes lanes = worker.lanes_to_run;
  if (lanes == 0 || device.launch.stopped.load(std::memory_order_relaxed)) return current = nullptr;
  worker.lanes_to_run = lanes & (lanes - 1);
  Thread& thread = worker.warp->threads[std::countr_zero(lanes)];
  threadIdx = thread.index;
  worker.requests.resume(thread);
  return current = &thread;
}

[[gnu::always_inline]] inline void switch_to(Thread* next, Worker& worker, void** from) {
  if (next != nullptr && next->context == nullptr) {
    next->stack = worker.stacks.take();
    return start_context(from, next->stack);
  }
  switch_context(from, next != nullptr ? next->context : worker.scheduler_context);
}

/// Returns the stack that it ran on.
[[gnu::always_inline]] inline Range finish_thread(Thread& thread) {
  settle_stores(thread);
  thread.warp->live &= ~thread.lane_bit;
  Block& block = *thread.block;
  --block.live;
  block.busiest_work = std::max(block.busiest_work, thread.work);
  ++thread.worker->progress;
  return std::exchange(thread.stack, {});
}

[[noreturn]] void leave_stack(Thread& finished, Range stack, Thread* next) {
  finished.worker->stacks.give_back(stack);
  switch_to(next, *finished.worker, &finished.context);
  __builtin_unreachable();
}

void report_first_fault(Finding finding, cudaError_t error) {
  cudaError_t none = cudaSuccess;  // any later one is only a symptom
  if (device.launch.error.compare_exchange_strong(none, error)) report(std::move(finding));
}

}  // namespace

// A lane that has not started takes over the stack of one that has ended, with no switch at all.
void run_threads() {
  const gpulab_sim::abi::KernelCall& call = device.launch.call;
  for (Thread* thread = current;;) {
    if (device.launch.nans.traps.load(std::memory_order_relaxed) != 0) set_nan_trap();
    call.run(call.parameters);
    const Range stack = finish_thread(*thread);
    Thread* next = take_next_lane(*thread->worker);
    if (next == nullptr || next->context != nullptr) leave_stack(*thread, stack, next);
    thread = next;
    thread->stack = stack;
  }
}

void run_ready_lanes(Worker& worker, Warp& warp) {
  worker.warp = &warp;
  worker.lanes_to_run = std::exchange(warp.ready, 0);
  if (Thread* first = take_next_lane(worker)) switch_to(first, worker, &worker.scheduler_context);
}

void wait_in(Lanes Warp::*set) {
  Thread& thread = *current;
  settle_stores(thread);
  thread.warp->*set |= thread.lane_bit;
  switch_to(take_next_lane(*thread.worker), *thread.worker, &thread.context);
}

void fail_launch(Finding finding, cudaError_t error) {
  report_first_fault(std::move(finding), error);
  device.launch.stopped = true;
}

void fail_thread(Finding finding, cudaError_t error) {
  report_first_fault(std::move(finding), error);
  current->block->steps_left = std::min(current->block->steps_left, steps_after_fault);
  end_thread();
}

void end_thread() {
  Thread& thread = *current;
  const Range stack = finish_thread(thread);
  leave_stack(thread, stack, take_next_lane(*thread.worker));
}

}  // namespace sim
