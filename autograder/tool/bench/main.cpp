// gpulab-bench, which runs bench, view and study for gpulab.
#include <iostream>

#include "base/error.hpp"
#include "bench/bench_command.hpp"
#include "bench/study/command.hpp"
#include "bench/view_command.hpp"
#include "cli/opencl_devices.hpp"
#include "cli/terminal.hpp"

namespace gpulab::benchmarking {
using namespace tool;
namespace {

BenchMachine this_machine() {
  return {current_course(),
          build_folder(),
          require_nvcc,
          require_gpu,
          std::cout,
          std::cerr,
          cli::Style::of(stdout).colour};
}

int run_study(const cli::StudyOptions& options) {
  cli::pick_opencl_device(options.bench.opencl_device);
  return study::study_command(options, this_machine());
}

/// A lab that has a study is timed by that.
int run_bench_or_study(const BenchOptions& given) {
  BenchOptions options = given;
  const std::optional<Lab> lab =
      options.lab.empty() ? std::nullopt : std::optional(current_course().find_lab(options.lab));
  if (!lab || !exists(lab->study_file())) {
    cli::pick_opencl_device(options.opencl_device);
    if (lab && !options.gpu.empty() && !lab->runtime->uses_nvcc("bench"))
      throw Error(lab->name + " is not a CUDA lab, so its times cannot be estimated with --gpu");
    if (lab && options.gpu.empty() && lab->runtime->uses_nvcc("bench") && !find_gpu())
      options.gpu = "h100";
    return bench_command(options, this_machine());
  }
  if (!options.tasks.empty() || !options.input.empty()) {
    throw Error(lab->name +
                " is timed by its study, which takes neither --task nor --input. `study --help` "
                "lists its options.");
  }
  cli::StudyOptions study{.bench = options};
  if (!options.plots.empty()) study.out = options.plots;
  return run_study(study);
}

int run_view(const ViewOptions& options) {
  cli::pick_opencl_device(options.opencl_device);
  return view_command(options);
}

}  // namespace
}  // namespace gpulab::benchmarking

int main(int argc, char** argv) {
  using namespace gpulab::benchmarking;
  using namespace gpulab::cli;
  return run_program({argv + 1, argv + argc},
                     {subcommand(run_bench_or_study), subcommand(run_view), subcommand(run_study)});
}
