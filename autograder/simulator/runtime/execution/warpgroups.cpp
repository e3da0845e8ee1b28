#include "execution/warpgroups.hpp"

#include <fmt/core.h>

#include <utility>

#include "execution/phases.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr unsigned least_registers = 24;
constexpr unsigned most_registers = 256;
constexpr unsigned registers_per_multiprocessor = 65536;

constexpr const char* warpgroup_advice =
    "A warpgroup is threads 0 to 127 of a block, or 128 to 255, and so on. All of them must "
    "execute the same wgmma instructions. Base a branch around these on threadIdx.x / 128, and "
    "give the block whole warpgroups.";

Finding explain_absent_threads(const char* instruction, const Thread& present, int count) {
  return {Kind::WarpMask,
          fmt::format("{} needs all 128 threads of a warpgroup, and only {} execute it",
                      instruction, count),
          warpgroup_advice,
          {{present.sync.site(), device.launch.describe(present) + " executes it"}}};
}

constexpr const char* advice_on_registers =
    "setmaxnreg waits until there are enough registers. The counts of all threads of a block must "
    "add up to at most 65536, such as 128 * 40 + 256 * 232.";

/// At least: a warpgroup that has not stated its count may have more.
unsigned registers_in_use(const Block& block) {
  unsigned total = least_registers * block.threads.size();
  for (const auto& [number, group] : block.optional_async->warpgroups)
    total += (std::max(group.registers, least_registers) - least_registers) * warpgroup_size;
  return total;
}

}  // namespace

void run_in_warpgroup(const char* instruction, Address caller, const WarpgroupWork& work,
                      void* part) {
  Thread& thread = *current;
  Block& block = *thread.block;
  Warpgroup& group = block.async().warpgroups[thread.id / warpgroup_size];
  thread.sync.caller = caller;
  if (group.arrived == 0) {
    group.instruction = instruction;
    group.first = &thread;
  } else if (group.instruction != instruction || group.first->sync.caller != caller) {
    Finding finding = explain_absent_threads(group.instruction, *group.first, group.arrived);
    finding.places.push_back(
        {site_at(caller),
         fmt::format("{} executes this {} instead", device.launch.describe(thread), instruction)});
    fail_thread(std::move(finding), cudaErrorIllegalInstruction);
  }
  group.parts[thread.id % warpgroup_size] = part;
  const std::uint64_t meeting = group.meetings;
  if (++group.arrived == warpgroup_size) {
    settle_stores(thread);
    work(group, {&thread - thread.id % warpgroup_size, warpgroup_size});
    group.arrived = 0;
    ++group.meetings;
    ++thread.worker->progress;
  }
  wait_for_phase(thread, caller, warpgroup_advice, [&] { return group.meetings != meeting; });
}

std::optional<Finding> explain_partial_warpgroup(const Block& block) {
  for (const auto& [number, group] : block.optional_async->warpgroups) {
    // A thread that is stuck at an mbarrier might have come later.
    const auto is_held_up = [first = number](const Thread& thread) {
      return thread.id / warpgroup_size == first && thread.awaits_mbarrier();
    };
    if (group.arrived != 0 && std::ranges::none_of(block.threads, is_held_up))
      return explain_absent_threads(group.instruction, *group.first, group.arrived);
  }
  return std::nullopt;
}

std::optional<Finding> explain_lack_of_registers(const Block& block) {
  const unsigned wanted = registers_in_use(block);
  const auto waiting = std::ranges::find_if(block.threads, [](const Thread& thread) {
    return thread.optional_extras && thread.optional_extras->deadlock_advice == advice_on_registers;
  });
  if (waiting == block.threads.end()) return std::nullopt;
  return Finding{Kind::Deadlock,
                 fmt::format("setmaxnreg asks for {} registers in one block", wanted),
                 advice_on_registers,
                 {{waiting->sync.site(), device.launch.describe(*waiting) + " waits here"}}};
}

void set_register_count(std::uint64_t count, bool increases, Address caller) {
  Thread& thread = *current;
  Warpgroup& group = thread.block->async().warpgroups[thread.id / warpgroup_size];
  const unsigned before = std::exchange(thread.extras().registers, count);
  const bool is_valid = count >= least_registers && count <= most_registers && count % 8 == 0;
  if (!is_valid || (before != 0 && (increases ? count < before : count > before))) {
    fail_thread({Kind::InvalidLaunch,
                 fmt::format("setmaxnreg.{} cannot set {} registers{}", increases ? "inc" : "dec",
                             count, is_valid ? fmt::format(" after {}", before) : ""),
                 "The count is a multiple of 8 from 24 to 256. It is the new total, which .inc "
                 "must not lower and .dec must not raise.",
                 {{site_at(caller), device.launch.describe(thread) + " executes it"}}},
                cudaErrorIllegalInstruction);
  }
  group.registers = count;
  wait_for_phase(thread, caller, advice_on_registers,
                 [&] { return registers_in_use(*thread.block) <= registers_per_multiprocessor; });
}

}  // namespace sim
