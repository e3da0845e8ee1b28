// gpulab-bench COMMAND NAME=VALUE... [-- ARGS]. The gpulab tool checks the command line and starts
// this.
#include "base/error.hpp"
#include "base/helper_program.hpp"
#include "base/text.hpp"
#include "bench/bench_command.hpp"
#include "bench/view_command.hpp"

namespace gpulab::benchmarking {
namespace {

int dispatch(tool::Invocation& call) {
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
  if (command != "bench") throw tool::Error("use `gpulab bench` or `gpulab view`");
  BenchOptions options{.lab = given["lab"],
                       .solution = given.contains("solution"),
                       .from = given["from"],
                       .tasks = tool::split_lines(given["task"]),
                       .input = given["input"],
                       .json = given["json"],
                       .plots = given["plots"]};
  if (given.contains("jobs")) options.jobs = std::stoi(given["jobs"]);
  if (given.contains("timeout")) options.timeout_seconds = std::stoi(given["timeout"]);
  return bench_command(options);
}

}  // namespace
}  // namespace gpulab::benchmarking

int main(int argc, char** argv) {
  return gpulab::tool::helper_main(argc, argv, gpulab::benchmarking::dispatch);
}
