// gpulab-studio COMMAND NAME=VALUE... [-- ARGS]. The gpulab tool checks the command line and starts
// this.
#include "grading/error.hpp"
#include "grading/helper_program.hpp"
#include "grading/text.hpp"
#include "studio/bench_command.hpp"
#include "studio/view_command.hpp"

namespace gpulab::studio {
namespace {

int dispatch(grading::Invocation& call) {
  const std::string& command = call.command;
  auto& given = call.values;
  if (command == "view") {
    return view_command({.lab = given["lab"],
                         .solution = given.contains("solution"),
                         .from = given["from"],
                         .input = given["input"],
                         .out = given["out"],
                         .passed_on = call.passed_on});
  }
  if (command != "bench") throw grading::Error("use `gpulab bench` or `gpulab view`");
  BenchOptions options{.lab = given["lab"],
                       .solution = given.contains("solution"),
                       .from = given["from"],
                       .tasks = grading::split_lines(given["task"]),
                       .input = given["input"],
                       .json = given["json"],
                       .plots = given["plots"]};
  if (given.contains("jobs")) options.jobs = std::stoi(given["jobs"]);
  if (given.contains("timeout")) options.timeout_seconds = std::stoi(given["timeout"]);
  return bench_command(options);
}

}  // namespace
}  // namespace gpulab::studio

int main(int argc, char** argv) {
  return gpulab::grading::helper_main(argc, argv, gpulab::studio::dispatch);
}
