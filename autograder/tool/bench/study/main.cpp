// gpulab-study study NAME=VALUE... The gpulab tool checks the command line and starts this.
#include <iostream>

#include "base/helper_program.hpp"
#include "base/text.hpp"
#include "bench/study/command.hpp"
#include "cli/terminal.hpp"

namespace gpulab::study {
namespace {

int dispatch(tool::Invocation& call) {
  auto& given = call.values;
  StudyOptions options{.bench = {.lab = given["lab"],
                                 .solution = given.contains("solution"),
                                 .from = given["from"],
                                 .json = given["json"]},
                       .platforms = tool::split_lines(given["platform"]),
                       .kernels = tool::split_lines(given["kernel"]),
                       .costs = given["costs"],
                       .add = given.contains("add"),
                       .redraw = given.contains("redraw")};
  if (given.contains("out")) options.out = given["out"];
  if (given.contains("max-side")) options.max_side = std::stoi(given["max-side"]);
  if (given.contains("jobs")) options.bench.jobs = std::stoi(given["jobs"]);
  if (given.contains("timeout")) options.bench.timeout_seconds = std::stoi(given["timeout"]);
  return study_command(
      options, {tool::current_course(), tool::build_folder(), tool::require_nvcc, tool::require_gpu,
                std::cout, std::cerr, cli::Style::of(stdout).colour});
}

}  // namespace
}  // namespace gpulab::study

int main(int argc, char** argv) {
  return gpulab::tool::helper_main(argc, argv, gpulab::study::dispatch);
}
