// gpulab-studio COMMAND NAME=VALUE... [-- ARGS]. The gpulab tool checks the command line and starts
// this.
#include <algorithm>
#include <iostream>
#include <map>

#include "grading/error.hpp"
#include "grading/text.hpp"
#include "studio/bench_command.hpp"
#include "studio/view_command.hpp"

namespace gpulab::studio {
namespace {

int dispatch(const std::vector<std::string>& words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  std::map<std::string, std::string> given;
  for (auto word = words.begin(); word != dashes; ++word) {
    const std::size_t equals = word->find('=');
    if (equals != word->npos) given[word->substr(0, equals)] = word->substr(equals + 1);
  }
  const std::string command = words.empty() ? "" : words.front();
  if (command == "view") {
    return view_command({.lab = given["lab"],
                         .solution = given.contains("solution"),
                         .from = given["from"],
                         .input = given["input"],
                         .out = given["out"],
                         .passed_on = {dashes == words.end() ? dashes : dashes + 1, words.end()}});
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
  try {
    return gpulab::studio::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "gpulab: " << error.what() << '\n';
    return 2;
  }
}
