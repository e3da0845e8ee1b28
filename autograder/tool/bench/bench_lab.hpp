// Times one student's work on a CUDA lab, for whoever grades it.
#pragma once

#include <vector>

#include "grading/lab.hpp"
#include "reports/bench_results.hpp"
#include "toolchain/execution_context.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {

/// bench.cu is compiled here, and kept in the build's cache. Every command that reads or runs a
/// task goes through the execution context; only those with a journal need the GPU. A faulty task
/// is among the result's problems. Throws an Error if the benchmark does not build, refuses to run
/// for every task, or writes a bad record.
reports::LabBench time_lab(const tool::Lab& lab, const fs::path& work_folder,
                           const std::vector<tool::Task>& tasks, const tool::Gpu& gpu,
                           const tool::ExecutionContext& execution, int timeout_seconds);

}  // namespace gpulab::benchmarking
