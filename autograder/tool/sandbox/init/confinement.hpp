// The limits that bubblewrap and run_process() leave to sandbox-init.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::sandbox_init {

/// Applies to this process and all that it starts. Throws if the kernel will not have it.
/// `processes` is zero for the usual limit. `calls` lists exemptions, with commas between them.
void confine(int processes, const std::string& calls);

/// Of every other process in the sandbox, or else of the user's, and of the files in these
/// folders, which are in memory.
std::size_t memory_in_use(std::optional<uid_t> user, const std::vector<std::string>& folders);

}  // namespace gpulab::sandbox_init
