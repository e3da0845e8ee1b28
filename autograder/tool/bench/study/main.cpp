// gpulab-study study NAME=VALUE... The gpulab tool checks the command line and starts this.
#include <iostream>

#include "cli/terminal.hpp"
#include "grading/helper_program.hpp"
#include "grading/text.hpp"
#include "studio/study/command.hpp"

namespace gpulab::study {
namespace {

int dispatch(grading::Invocation& call) {
  auto& given = call.values;
  StudyOptions options{.bench = {.lab = given["lab"],
                                 .solution = given.contains("solution"),
                                 .from = given["from"],
                                 .json = given["json"]},
                       .platforms = grading::split_lines(given["platform"]),
                       .kernels = grading::split_lines(given["kernel"]),
                       .costs = given["costs"],
                       .add = given.contains("add"),
                       .redraw = given.contains("redraw")};
  if (given.contains("out")) options.out = given["out"];
  if (given.contains("max-side")) options.max_side = std::stoi(given["max-side"]);
  if (given.contains("jobs")) options.bench.jobs = std::stoi(given["jobs"]);
  if (given.contains("timeout")) options.bench.timeout_seconds = std::stoi(given["timeout"]);
  return study_command(options,
                       {grading::current_course(), grading::build_folder(), grading::require_nvcc,
                        grading::require_gpu, std::cout, std::cerr, cli::Style::of(stdout).colour});
}

}  // namespace
}  // namespace gpulab::study

int main(int argc, char** argv) {
  return gpulab::grading::helper_main(argc, argv, gpulab::study::dispatch);
}
