// An estimate has the same keys in the simulator's events and in the tool's JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "grading/results.hpp"

namespace gpulab::tool {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineShare, file, line, share)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, gpu, gpu_name, is_measured, microseconds, limit,
                                   limits, lines, sampled_blocks, operations,
                                   peak_operations_per_second, on_tensor_cores, dram_bytes,
                                   peak_bytes_per_second, file, line, block_threads,
                                   threads_per_multiprocessor, resident_blocks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Registers, per_thread, spill_bytes, occupancy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Operation, name, engine, stream, start, microseconds, count)

}  // namespace gpulab::tool
