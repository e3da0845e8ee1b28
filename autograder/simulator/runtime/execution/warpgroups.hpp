// Instructions that the four warps of a warpgroup execute together.
#pragma once

#include <functional>
#include <optional>

#include "core/findings.hpp"
#include "execution/threads.hpp"

namespace sim {

using WarpgroupWork = std::function<void(Warpgroup& group, std::span<Thread> threads)>;

/// Returns when all 128 threads have made this call from the same place, and the last of them has
/// done the work. It orders no accesses.
void run_in_warpgroup(const char* instruction, Address caller, const WarpgroupWork& work,
                      void* part = nullptr);

/// For a block in a deadlock: the instruction that only part of a warpgroup has reached, if any.
std::optional<Finding> explain_partial_warpgroup(const Block& block);
/// Likewise, if its warpgroups have asked for more registers than there are.
std::optional<Finding> explain_lack_of_registers(const Block& block);

/// setmaxnreg, for the running thread.
void set_register_count(std::uint64_t count, bool increases, Address caller);

}  // namespace sim
