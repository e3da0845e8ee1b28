#include "bench/bench_input.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "bench/bench_run.hpp"
#include "bench/plan.hpp"
#include "grading/diagnosis.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {
namespace fs = std::filesystem;
using namespace tool;
namespace {

fs::path build_checker(const Lab& lab, const Cache& cache,
                       const std::function<void(const std::string&)>& progress) {
  const fs::path source = lab.folder / "check_input.cpp";
  if (!fs::exists(source)) throw Error("the benchmark of " + lab.name + " takes no --input");
  const fs::path compiler = built_file("c++");
  const Args common = common_folders();

  Key key;
  key.add_stamp(compiler).add(source.string()).add(read_file(source));
  add_headers(key, {lab.folder});
  add_headers(key, {common.begin(), common.end()});
  const fs::path entry = cache.get(key, [&](const fs::path& folder) {
    progress(display_path(source));
    const Args arguments =
        expand({compiler, "-std=c++20", "-O1", "-I{common}", "{source}", "-o", "{out}/check_input"},
               {{"common", common}, {"source", {source}}, {"out", {folder}}});
    const Outcome outcome = run_process({.arguments = arguments,
                                         .environment = compiler_environment(),
                                         .limits = compiler_limits()});
    if (outcome.succeeded()) return true;
    throw Error(fmt::format("{} does not compile:\n{}", display_path(source),
                            compile_failure(outcome).message));
  });
  return entry / "check_input";
}

}  // namespace

std::string check_bench_input(const Lab& lab, const BenchOptions& options, const Cache& cache,
                              const std::function<void(const std::string&)>& progress) {
  const Outcome outcome =
      run_process({.arguments = {build_checker(lab, cache, progress), options.input},
                   .limits = bench_limits(options)});
  std::string message(trim(output_tail(outcome.output)));
  if (outcome.succeeded()) return message;
  if (is_refusal(outcome) && !message.empty()) throw Error(message);
  throw Error(fmt::format("the benchmark of {} could not read {}:\n{}", lab.name, options.input,
                          how_it_ended(outcome, options)));
}

}  // namespace gpulab::benchmarking
