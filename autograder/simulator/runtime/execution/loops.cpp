#include "execution/loops.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/lanes.hpp"

#include "device.hpp"

namespace sim {
namespace {

// A thread gives way after this many reads of any flags, or iterations of a loop that may be
// waiting on memory that is not even volatile.
constexpr std::uint64_t polls_per_turn = 4096;
constexpr std::uint32_t waiting_iterations_per_turn = 1 << 16;
// When a block's steps are spent, it is watched for this many more to see which loop is endless.
constexpr std::int64_t steps_watched = 1 << 20;

[[gnu::noinline]] void watch_endless_loop(const Thread& thread, Address caller) {
  Worker& worker = *thread.worker;
  if (thread.loop_depth() < worker.endless_depth) {
    worker.endless_depth = thread.loop_depth();
    worker.endless_loop = {site_at(caller),
                           device.launch.describe(thread) + " is still in this loop"};
  }
  if (thread.block->steps_left > -steps_watched) return;
  worker.endless_depth = ~0U;
  fail_launch({.kind = Kind::Deadlock,
               .message = fmt::format("`{}` does not end: one block has taken {} steps",
                                      device.launch.name(), device.launch.step_budget),
               .advice = "Check that the loop's condition can become false for every thread.",
               .places = {worker.endless_loop},
               .at_step_limit = true},
              cudaErrorLaunchTimeout);
  wait_in(&Warp::ready);
}

bool ends_turn(const Thread& thread) {
  return thread.requests_opened >= requests_per_turn ||
         thread.position == thread.worker->pause_position;
}

[[gnu::noinline]] void pause_if_due(Thread& thread, Address caller) {
  Worker& worker = *thread.worker;
  if (thread.block->steps_left < 0) watch_endless_loop(thread, caller);
  if (thread.in_waiting_loop() && ++thread.waiting_iterations % waiting_iterations_per_turn == 0) {
    ++worker.progress;  // it may just be computing
    wait_in(&Warp::stalled);
  } else if (ends_turn(thread)) {
    worker.pause_position = thread.position;
    wait_in(&Warp::ready);
  }
}

}  // namespace

bool give_way_if_polling(Address address, std::size_t size, Address caller) {
  ThreadExtras& extras = current->extras();
  std::pair<Address, std::uint64_t> seen{address, 0};
  std::memcpy(&seen.second, pointer_to(address), std::min(size, sizeof seen.second));
  if (std::ranges::find(extras.polled, seen) == extras.polled.end()) {
    extras.polled[++extras.polls % extras.polled.size()] = seen;
    if (extras.polls % polls_per_turn != 0) return false;
    ++current->worker->progress;  // it may just be reading a long array
  }
  current->waiting_iterations = 0;  // this loop polls, so its iterations are no progress
  current->sync.caller = caller;
  wait_in(&Warp::stalled);
  return true;
}

}  // namespace sim

namespace gpulab_sim::abi {

void enter_loop(LoopState* loop, bool may_wait, unsigned unroll) noexcept {
  sim::Thread* thread = sim::current;
  if (thread == nullptr) return;
  const std::uint64_t outer = thread->position;
  *loop = {thread->loop, outer, 0, unroll};
  thread->loop = loop;
  thread->position = sim::scramble(outer) << 8 | ((outer + 2) & 255) | (may_wait ? 1 : 0);
}

void leave_loop() noexcept {
  sim::Thread* thread = sim::current;
  if (thread == nullptr) return;
  thread->position = thread->loop->outer_position;
  thread->loop = thread->loop->outer;
}

void next_iteration() noexcept {
  using namespace sim;
  Thread* thread = current;
  if (thread == nullptr) return;
  thread->position += iteration_step;
  if (thread->loop != nullptr) ++thread->loop->iteration;
  if (--thread->block->steps_left < 0 || thread->in_waiting_loop() || ends_turn(*thread)) {
    pause_if_due(*thread, SIM_DEVICE_CALLER);
  }
}

}  // namespace gpulab_sim::abi
