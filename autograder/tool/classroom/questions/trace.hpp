// Runs one test on the simulator, and reads what each of its launches did.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/program_builder.hpp"

namespace gpulab::classroom {

struct TracedLane {
  int lane = 0;
  std::int64_t offset = 0;  ///< In bytes.
  std::string element;      ///< "element 128" or "element [3][16]"

  bool operator==(const TracedLane&) const = default;
};

/// One load, store or atomic of the source, as observers/details.hpp in the simulator has it.
struct TracedAccess {
  std::string file;
  int line = 0;
  std::string kind;  ///< "load", "store" or "atomic"
  bool is_shared = false;
  std::string array;  ///< It may be empty.
  int size = 0;
  int element_size = 0;    ///< Of the array, or 0 if that is not known.
  std::int64_t count = 0;  ///< By single threads.
  bool is_one_request = false;

  // The first request of one warp: if it makes any, warp 1 of block 1.
  std::uint64_t block = 0;
  int warp = 0;
  int cost = 0;  ///< Sectors, or passes through the banks.
  std::vector<TracedLane> lanes;

  // The highest thread that makes it, and what that touches first.
  std::uint64_t last_block = 0;
  unsigned last_thread = 0;
  std::string last_element;

  std::size_t turn = 0;        ///< The order in which the accesses first ran.
  std::uint64_t contents = 0;  ///< For a load from global memory, a hash of its array.
};

struct TracedArgument {
  std::optional<double> number;
  std::optional<std::string> array;
  std::int64_t offset = 0;  ///< Bytes from the array's first element.
  int misalignment = 0;     ///< Bytes from the start of a sector.
};

struct TracedLaunch : tool::Launch {
  std::vector<TracedArgument> arguments = {};
  std::vector<TracedAccess> accesses = {};  ///< Those in the task's file.
};

/// In it, `lines` too are only those of the task's file.
struct Trace {
  std::string test;
  bool passed = false;
  std::vector<TracedLaunch> launches = {};
  std::vector<tool::Counters> calls = {};   ///< For each call of the task.
  std::optional<tool::Finding> error = {};  ///< The first.
  std::size_t launches_before_error = 0;
};

struct TraceRequest {
  std::size_t index = 0;
  std::string test;
  std::uint32_t seed = 1;  ///< Of the input's values. Any other than 1 also reorders the warps.
  bool checks = false;     ///< For races and unset reads.
};

Trace trace_test(const tool::Lab& lab, const tool::Task& task, const tool::Program& program,
                 const TraceRequest& request, const tool::ExecutionContext& execution);

}  // namespace gpulab::classroom
