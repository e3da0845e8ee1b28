// The names that lab.toml and mistakes.toml may use.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace gpulab::tool {

/// What the simulator reports; docs/findings.md has a section on each.
inline std::vector<std::string> finding_kinds() {
  return {"out-of-bounds",  "race",          "barrier-divergence", "uninitialized-read",
          "invalid-launch", "host-pointer",  "device-pointer",     "invalid-copy",
          "use-after-free", "misaligned",    "warp-mask",          "leak",
          "deadlock",       "unsupported",   "assertion",          "crash",
          "shared-alias",   "not-a-number",  "arch-on-host",       "memset-value",
          "float-cast",     "stack-overflow"};
}

/// Every way to fail a task: the findings, what the harness reports, and what grading sees itself.
inline std::vector<std::string> failure_kinds() {
  std::vector<std::string> kinds = finding_kinds();
  kinds.insert(kinds.end(),
               {"wrong-result", "input-changed", "host-work", "cuda-error", "exception",
                "not-started", "missing-file", "unreadable-file", "compile-error", "forbidden",
                "early-exit", "timeout", "output-flood", "out-of-memory"});
  return kinds;
}

/// The real cards that the simulator can model, with their architectures.
inline std::map<std::string, std::string> card_architectures() {
  return {{"t4", "sm_75"},   {"a100", "sm_80"}, {"rtx3090", "sm_86"}, {"rtx4090", "sm_89"},
          {"h100", "sm_90"}, {"h200", "sm_90"}, {"b200", "sm_100"},   {"rtx5090", "sm_120"}};
}

inline std::vector<std::string> card_names() {
  std::vector<std::string> names;
  for (const auto& [name, architecture] : card_architectures()) names.push_back(name);
  return names;
}

/// The counters of a measured section; docs/simulator.md defines them.
inline std::vector<std::string> counter_names() {
  return {"elements",
          "global_load_requests",
          "global_load_sectors",
          "global_store_requests",
          "global_store_sectors",
          "shared_load_conflicts",
          "shared_store_conflicts",
          "shared_load_requests",
          "shared_store_requests",
          "global_loads",
          "global_stores",
          "global_load_bytes",
          "global_store_bytes",
          "shared_loads",
          "shared_stores",
          "shared_load_bytes",
          "shared_store_bytes",
          "constant_loads",
          "global_atomics",
          "shared_atomics",
          "atomic_collisions",
          "shared_atomic_conflicts",
          "barriers",
          "warp_operations",
          "requests",
          "active_lanes",
          "blocks",
          "threads",
          "work",
          "busiest_thread_work",
          "tensor_multiply_adds",
          "async_copy_bytes",
          "overlapped_copy_bytes",
          "stack_bytes",
          "launches",
          "library_calls",
          "allocations",
          "copies",
          "host_to_device_bytes",
          "host_to_global_bytes",
          "device_to_host_bytes",
          "device_to_device_bytes",
          "pageable_copy_bytes",
          "host_accesses",
          "timeline_bytes",
          "critical_path_bytes"};
}

}  // namespace gpulab::tool
