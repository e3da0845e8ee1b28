// Times one student's work on a CUDA lab, for whoever grades it.
#pragma once

#include <filesystem>
#include <vector>

#include "grading/lab.hpp"
#include "grading/toolchain.hpp"
#include "grading/venue.hpp"
#include "reports/bench_results.hpp"

namespace gpulab::studio {

/// bench.cu is compiled here, and kept in the build's cache. Every command that reads or runs a
/// task goes through the venue; only those with a journal need the GPU. A faulty task is among the
/// result's problems. Throws an Error if the benchmark does not build, refuses to run for every
/// task, or writes a bad record.
reports::LabBench time_lab(const grading::Lab& lab, const std::filesystem::path& work_folder,
                           const std::vector<grading::Task>& tasks, const grading::Gpu& gpu,
                           const grading::Venue& venue, int timeout_seconds);

}  // namespace gpulab::studio
