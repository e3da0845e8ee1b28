#include "execution/scheduler.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <cmath>
#include <thread>
#include <utility>

#include "device.hpp"
#include "execution/lanes.hpp"
#include "execution/phases.hpp"
#include "execution/sync.hpp"
#include "hooks/signals.hpp"
#include "observers/async_reports.hpp"

[[gnu::tls_model("initial-exec")]] __thread uint3 blockIdx;
extern "C" {
uint3 blockDim;
uint3 gridDim;
}

namespace sim {
namespace {

// How often threads may find their flags unchanged, with nothing else happening, in a deadlock.
constexpr std::uint64_t most_fruitless_polls = 1 << 21;
// Starting a worker costs about as much as running this many short threads.
constexpr std::uint64_t threads_per_worker = 1024;
// Changing blocks swaps shared memory, so a block keeps the worker while its phases go on ending.
constexpr int phases_per_turn = 256;
constexpr std::uint64_t out_of_blocks = UINT64_MAX;

using Blocks = std::vector<std::unique_ptr<Block>>;

void run_warp(Worker& worker, Warp& warp) {
  const Launch& launch = device.launch;
  warp.ready |= std::exchange(warp.stalled, 0);
  if (warp.ready == 0) return;
  while (warp.ready != 0 && !launch.stopped) {
    run_ready_lanes(worker, warp);
    if (std::exchange(worker.pause_position, 0) != 0 && warp.stalled == 0)
      worker.requests.retire_if_full(warp.live);
    if (warp.at_warp_op != 0 && launch.error == cudaSuccess) complete_warp_ops(warp);
  }
  if (warp.stalled == 0) worker.requests.retire_all();
}

// Runs the block to its end, or until it has stalled threads, whose number it returns.
int run_block(Worker& worker, Block& block) {
  const Launch& launch = device.launch;
  blockIdx = block.index;
  if (launch.observers.any) begin_time_slice(block);
  const std::size_t warps = block.warps.size();
  const std::uint64_t seed = device.settings.seed;
  const std::size_t first_warp = seed == 0 || warps == 1 ? 0 : 1 + seed % (warps - 1);
  for (int phases = 0;;) {
    int stalled = 0;
    for (std::size_t i = first_warp; i < first_warp + warps; ++i) {
      Warp& warp = block.warps[i < warps ? i : i - warps];
      run_warp(worker, warp);
      if (warp.stalled != 0) stalled += std::popcount(warp.stalled);
    }
    if (block.live == 0 || launch.error != cudaSuccess) return 0;
    if (stalled > 0) {
      if (std::exchange(block.phase_ended, false) && ++phases < phases_per_turn) continue;
      return stalled;
    }
    complete_barrier(block);
    if (launch.error != cudaSuccess) return 0;
  }
}

/// Gives the block the threads of this launch, with all that is the same in every block.
void lay_out(Block& block, Worker& worker) {
  const unsigned count = device.launch.block_threads();
  block.worker = &worker;
  block.shape = device.launch.shape.block;
  block.threads.resize(count);
  block.warps.resize((count + warp_size - 1) / warp_size);
  uint3 index{};
  for (unsigned id = 0; id < count; ++id) {
    Thread& thread = block.threads[id];
    Warp& warp = block.warps[id / warp_size];
    thread.worker = &worker;
    thread.block = &block;
    thread.warp = &warp;
    thread.index = index;
    thread.id = id;
    thread.lane = id % warp_size;
    thread.lane_bit = Lanes{1} << thread.lane;
    if (thread.lane == 0) warp.threads = &thread;
    warp.existing = 2 * thread.lane_bit - 1;
    if (++index.x == blockDim.x) index = {0, index.y + 1, index.z};
    if (index.y == blockDim.y) index = {0, 0, index.z + 1};
  }
}

std::unique_ptr<Block> start_block(Worker& worker, std::uint64_t number) {
  const Launch& launch = device.launch;
  if (worker.spare_blocks.empty()) worker.spare_blocks.push_back(std::make_unique<Block>());
  std::unique_ptr<Block> block = std::move(worker.spare_blocks.back());
  worker.spare_blocks.pop_back();
  const uint3 shape = block->shape;
  if (shape.x != blockDim.x || shape.y != blockDim.y || shape.z != blockDim.z)
    lay_out(*block, worker);
  static_cast<BlockState&>(*block) = {.number = number,
                                      .index = coordinates(number, launch.shape.grid),
                                      .live = block->threads.size(),
                                      .steps_left = launch.step_budget};
  for (std::size_t i = 0; i < block->warps.size(); ++i) {
    Warp& warp = block->warps[i];
    warp = {.threads = warp.threads,
            .existing = warp.existing,
            .live = warp.existing,
            .ready = warp.existing};
    const std::uint64_t position = scramble(number * warp_size + i) << 8;
    for_each_lane(warp.existing, [&](int lane) { warp.threads[lane].restart(position); });
  }
  return block;
}

void finish_block(Worker& worker, std::unique_ptr<Block> block) {
  Launch& launch = device.launch;
  worker.steps += launch.step_budget - block->steps_left;
  worker.requests.retire_all();
  worker.requests.drop_deferred_reads();
  if (launch.observers.checks) order_block_end(*block);
  if (launch.observers.checks && block->optional_async && launch.error == cudaSuccess)
    report_unfinished_stores(*block);
  if (launch.observers.counters) count_finished_block(*block);
  if (block->live > 0) {
    for (Thread& thread : block->threads) {
      if (thread.stack.size != 0) worker.stacks.give_back(std::exchange(thread.stack, {}));
    }
  }
  release_shared(*block);
  worker.spare_blocks.push_back(std::move(block));
  ++launch.blocks_finished;
}

// A seed reverses small groups of blocks. A GPU would hold such a group at once, so any order
// within it could happen there too.
std::uint64_t block_in_turn(std::uint64_t turn, std::uint64_t blocks) {
  const std::uint64_t seed = device.settings.seed;
  const std::uint64_t group = seed == 0 ? 1 : 2 + seed % 7;
  const std::uint64_t first = turn / group * group;
  return std::min(first + group, blocks) - 1 - (turn - first);
}

/// The blocks of a cooperative launch may wait for each other.
bool runs_only_ends(const Launch& launch) {
  const std::optional<std::uint64_t> kept = device.section.blocks_at_ends;
  return kept && launch.blocks() > 8 * *kept && !launch.shape.cooperative;
}

/// For gpulab_sim::run_only_ends(). In a section, a launch has only one worker.
void skip_middle_blocks(Launch& launch) {
  const std::optional<std::uint64_t> kept = device.section.blocks_at_ends;
  if (!runs_only_ends(launch) || launch.blocks_started != *kept) return;
  launch.blocks_skipped = launch.blocks() - 2 * *kept;
  launch.blocks_started += launch.blocks_skipped;
  launch.blocks_finished += launch.blocks_skipped;
}

/// Starts the next block, if there is one and the card has room for it.
void admit_block(Worker& worker, Blocks& resident) {
  Launch& launch = device.launch;
  const Card& card = device.card;
  const std::uint64_t room =
      std::uint64_t{1} * card.multiprocessors *
      std::min<unsigned>(card.blocks_per_multiprocessor,
                         card.threads_per_multiprocessor / launch.block_threads());
  skip_middle_blocks(launch);
  std::uint64_t turn = launch.blocks_started;
  do {
    if (turn >= std::min(launch.block_limit.load(), launch.blocks_finished + room)) return;
  } while (!launch.blocks_started.compare_exchange_weak(turn, turn + 1));
  resident.push_back(start_block(worker, block_in_turn(turn, launch.blocks())));
  ++worker.progress;
}

void report_deadlock(const Blocks& resident) {
  for (const auto& block : resident) report_endless_wait(*block);
  const Launch& launch = device.launch;
  const std::uint64_t not_started = launch.blocks() - launch.blocks_started;
  for (const auto& block : resident) {
    for (const Warp& warp : block->warps) {
      if (warp.stalled == 0) continue;
      const Thread& thread = warp.threads[std::countr_zero(warp.stalled)];
      fail_launch(
          {Kind::Deadlock,
           fmt::format("`{}` waits for a value that no running thread will change", launch.name()),
           not_started == 0
               ? "Find the thread that should change it: has it exited, or is it waiting too?"
               : fmt::format("{} blocks cannot start until these end. A GPU holds only some "
                             "blocks at a time, so split the work into two launches.",
                             not_started),
           {{thread.sync.site(), launch.describe(thread) + " keeps reading it here"}}},
          cudaErrorLaunchTimeout);
      return;
    }
  }
}

void run_blocks(Worker& worker) {
  Launch& launch = device.launch;
  const NanTrap nan_trap;
  worker.shared_windows.clear();
  Blocks resident;
  std::uint64_t fruitless_polls = 0;
  std::uint64_t epoch = 0;
  while (launch.error == cudaSuccess &&
         (launch.blocks_started < launch.block_limit || !resident.empty())) {
    if (const std::uint64_t latest = launch.epoch; latest != epoch) {
      epoch = latest;
      fruitless_polls = 0;
    }
    const std::uint64_t progress_before = worker.progress;
    admit_block(worker, resident);
    for (auto& block : resident) {
      if (launch.error != cudaSuccess) break;
      const std::int64_t steps_left = block->steps_left;
      fruitless_polls += run_block(worker, *block);
      // How long it waits for another worker depends on the machine.
      if (!launch.observers.any && worker.progress == progress_before)
        block->steps_left = steps_left;
      if (block->live == 0) finish_block(worker, std::move(block));
    }
    std::erase(resident, nullptr);
    const bool holds_back = launch.block_limit < launch.blocks();
    const std::uint64_t patience = most_fruitless_polls / (holds_back ? 1024 : 1);
    if (worker.progress != progress_before) {
      ++launch.epoch;
      if (worker.index == 0) device.progress.update();
    } else if (resident.empty() || fruitless_polls > patience) {
      worker.stuck_since = epoch;
      std::this_thread::yield();
      const auto is_stuck = [&](const Worker& each) { return each.stuck_since >= epoch; };
      if (!std::ranges::all_of(device.workers, is_stuck) || launch.epoch != epoch) continue;
      if (!holds_back) report_deadlock(resident);
      if (resident.empty()) continue;
      launch.block_limit = launch.blocks();  // They may be waiting for later blocks.
      ++launch.epoch;
    }
  }
  for (auto& block : resident) finish_block(worker, std::move(block));
  worker.stuck_since = out_of_blocks;
}

std::size_t count_workers() {
  const Launch& launch = device.launch;
  const std::uint64_t blocks = launch.block_limit - launch.blocks_started;
  const std::uint64_t useful =
      std::min(blocks, blocks * launch.block_threads() / threads_per_worker);
  cpu_set_t processors;
  if (launch.observers.any || device.needs_one_worker || useful < 2 ||
      sched_getaffinity(0, sizeof processors, &processors) != 0) {
    return 1;
  }
  return std::min<std::uint64_t>(
      {useful, most_workers, static_cast<std::uint64_t>(CPU_COUNT(&processors))});
}

/// Runs the blocks up to `limit`, or all if those wait for later ones.
void run_until(std::uint64_t limit, bool counts) {
  Launch& launch = device.launch;
  if (limit <= launch.blocks_started || launch.error != cudaSuccess) return;
  launch.block_limit = limit;
  launch.observers.counters = counts;
  launch.observers.any = counts || launch.observers.checks;
  const std::size_t count = count_workers();
  for (std::size_t i = device.workers.size(); i < count; ++i)
    device.workers.emplace_back().index = i;
  for (Worker& worker : device.workers)
    worker.stuck_since = worker.index < count ? 0 : out_of_blocks;

  std::vector<std::thread> helpers;
  for (std::size_t i = 1; i < count; ++i) {
    helpers.emplace_back([i] {
      const SignalStack stack;
      run_blocks(device.workers[i]);
    });
  }
  run_blocks(device.workers[0]);
  for (std::thread& helper : helpers) helper.join();
}

// An estimate needs only a few blocks. One comes from each equal part of the grid, from a different
// place in each, so that they do not line up with the rows of a picture. The first block is always
// among them, since it often has a job of its own.
void run_with_sample() {
  constexpr std::uint64_t most = 32;
  constexpr double golden_ratio = 0.618034;
  const Launch& launch = device.launch;
  const std::uint64_t blocks = launch.blocks();
  const std::uint64_t parts = std::min(blocks, std::clamp<std::uint64_t>(blocks / 16, 2, most));
  for (std::uint64_t part = 0; part < parts; ++part) {
    const std::uint64_t first = blocks * part / parts;
    const std::uint64_t end = blocks * (part + 1) / parts;
    const auto size = static_cast<double>(end - first);
    const double place = std::fmod(golden_ratio * static_cast<double>(part), 1);
    const std::uint64_t chosen = first + static_cast<std::uint64_t>(place * size);
    run_until(chosen, launch.profile.has_read_clock);
    run_until(chosen + 1, true);
  }
  run_until(blocks, launch.profile.has_read_clock);
}

/// How many times as much the whole grid does as the blocks that were watched. Blocks may differ,
/// so it goes by their threads and loop iterations. Only in watched blocks are accesses steps too.
double sample_scale(const Launch& launch, std::uint64_t steps) {
  const auto work = [&](std::uint64_t blocks, std::uint64_t their_steps) {
    return static_cast<double>(blocks * launch.block_threads() + their_steps -
                               launch.profile.accesses);
  };
  if (launch.profile.blocks == 0) return 1;
  const std::uint64_t blocks_run = launch.blocks_finished - launch.blocks_skipped;
  return work(blocks_run, steps) / work(launch.profile.blocks, launch.profile.steps) *
         (static_cast<double>(launch.blocks()) / static_cast<double>(blocks_run));
}

/// Runs the first block. If all would go past the device's step limit, it runs a few more and no
/// others. They are the first, since a block may wait for those before it.
bool cut_short_if_long() {
  constexpr double steps_to_start_a_thread = 4;
  constexpr double steps_of_sample = 1 << 18;
  Launch& launch = device.launch;
  if (device.step_limit == UINT64_MAX) return false;
  run_until(1, true);
  const double steps = static_cast<double>(device.workers[0].steps) +
                       launch.profile.tensor_operations / multiply_adds_per_step +
                       steps_to_start_a_thread * launch.block_threads();
  const double in_all = steps * static_cast<double>(launch.blocks());
  if (in_all + static_cast<double>(device.steps) <= static_cast<double>(device.step_limit))
    return false;
  const auto sample = static_cast<std::uint64_t>(std::min(steps_of_sample / steps, 16.0));
  run_until(std::min(sample, launch.blocks()), true);
  device.has_cut_work_short |= launch.blocks_started < launch.blocks();
  return true;
}

}  // namespace

void run_grid() {
  Launch& launch = device.launch;
  blockDim = launch.shape.block;
  gridDim = launch.shape.grid;
  if (device.estimates && !launch.observers.checks && !launch.shape.cooperative &&
      !runs_only_ends(launch)) {
    if (!cut_short_if_long()) run_with_sample();
  } else {
    run_until(launch.blocks(), launch.observers.counters || device.estimates);
  }
  std::uint64_t steps = 0;
  for (Worker& worker : device.workers) steps += std::exchange(worker.steps, 0);
  device.steps += steps;
  launch.profile.scale = sample_scale(launch, steps);
  device.progress.clear_line();
}

}  // namespace sim
