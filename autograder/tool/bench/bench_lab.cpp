#include "bench/bench_lab.hpp"

#include "base/error.hpp"
#include "bench/bench_run.hpp"

namespace gpulab::benchmarking {
using namespace tool;

reports::LabBench time_lab(const Lab& lab, const fs::path& work_folder,
                           const std::vector<Task>& tasks, const Gpu& gpu,
                           const ExecutionContext& execution, int timeout_seconds) {
  Plan plan{lab, bench_source(lab), work_folder, {}};
  if (!lab.runtime->uses_nvcc("bench") || !exists(plan.source)) {
    throw Error(lab.name + " has no CUDA benchmark");
  }
  for (const Task& task : tasks) plan.tasks.push_back(task.name);
  plan.compiler = lab_compiler(lab, "bench", fit_to_gpu(plan, gpu, require_nvcc()));
  compile({&plan}, build_cache(), execution, 1, [](const std::string&) {});
  reports::LabBench bench = run_bench(plan, {.timeout_seconds = timeout_seconds}, execution);
  if (bench.device.empty()) bench.device = gpu.name;
  return bench;
}

}  // namespace gpulab::benchmarking
