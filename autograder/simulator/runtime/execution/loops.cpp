#include "execution/loops.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "execution/scheduler.hpp"
#include "observers/requests.hpp"

namespace sim {
namespace {

// A thread gives way after this many reads of any flags, or iterations of a loop that may be
// waiting on memory that is not even volatile.
constexpr std::uint64_t polls_per_turn = 4096;
constexpr std::uint32_t waiting_iterations_per_turn = 1 << 16;
// When a block's steps are spent, it is watched for this many more to see which loop is endless.
constexpr std::int64_t steps_watched = 1 << 20;
constexpr std::uint32_t iterations_per_memory_check = 1 << 22;

std::uint32_t iterations_run = 0;

struct EndlessLoop {
  unsigned depth = ~0U;
  Place place;
} endless_loop;

[[gnu::noinline]] void watch_endless_loop(const Thread& thread, Address caller) {
  if (thread.loop_depth() < endless_loop.depth) {
    endless_loop = {thread.loop_depth(),
                    {site_at(caller), launch.describe(thread) + " is still in this loop"}};
  }
  if (thread.block->steps_left > -steps_watched) return;
  endless_loop.depth = ~0U;
  fail_launch({Kind::Deadlock,
               fmt::format("`{}` does not end: one block has taken {} steps", launch.name(),
                           launch.step_budget),
               "Check that the loop's condition can become false for every thread.",
               {endless_loop.place}},
              cudaErrorLaunchTimeout);
  wait_in(&Warp::ready);
}

// Better a clear message than being killed by the operating system.
[[gnu::noinline]] void check_memory_use() {
  long mapped_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  if (resident_pages > sysconf(_SC_PHYS_PAGES) / 4 * 3) stop_for_lack_of_memory();
}

}  // namespace

bool give_way_if_polling(Address address, std::size_t size, SiteId site) {
  ThreadExtras& extras = current->extras();
  std::pair<Address, std::uint64_t> seen{address, 0};
  std::memcpy(&seen.second, pointer_to(address), std::min(size, sizeof seen.second));
  if (std::ranges::find(extras.polled, seen) == extras.polled.end()) {
    extras.polled[++extras.polls % extras.polled.size()] = seen;
    if (extras.polls % polls_per_turn != 0) return false;
    ++launch.progress;  // it may just be reading a long array
  }
  current->waiting_iterations = 0;  // this loop polls, so its iterations are no progress
  current->meeting.site = site;
  wait_in(&Warp::stalled);
  return true;
}

}  // namespace sim

namespace gpulab_sim::abi {

std::uint64_t enter_loop(bool may_wait) noexcept {
  sim::Thread* thread = sim::current;
  if (thread == nullptr) return 0;
  const std::uint64_t outer = thread->position;
  thread->position = sim::scramble(outer) << 8 | ((outer + 2) & 255) | (may_wait ? 1 : 0);
  return outer;
}

void leave_loop(std::uint64_t outer) noexcept {
  if (sim::current != nullptr) sim::current->position = outer;
}

void next_iteration() noexcept {
  using namespace sim;
  Thread* thread = current;
  if (thread == nullptr) return;
  thread->position += iteration_step;
  if (--thread->block->steps_left < 0) watch_endless_loop(*thread, SIM_CALLER);
  if (++iterations_run % iterations_per_memory_check == 0) check_memory_use();
  if (thread->in_waiting_loop() &&
      ++thread->waiting_iterations % waiting_iterations_per_turn == 0) {
    ++launch.progress;  // it may just be computing
    wait_in(&Warp::stalled);
  } else if (thread->requests_opened >= requests_per_turn) {
    wait_in(&Warp::ready);
  }
}

long long clock() noexcept {
  using namespace sim;
  const std::int64_t in_block =
      current == nullptr ? 0 : launch.step_budget - --current->block->steps_left;
  return static_cast<long long>(steps_taken) + 64 * in_block;
}

}  // namespace gpulab_sim::abi
