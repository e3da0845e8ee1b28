#include "classroom/grade/timing.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/bench_lab.hpp"
#include "classroom/marks/course_file.hpp"
#include "reports/bench_json.hpp"

namespace gpulab::classroom {
using namespace tool;
using reports::BenchStatus;
namespace {

constexpr int bench_seconds = 300;

/// A benchmark's inputs and expected results are far larger than a test's.
constexpr std::size_t bench_memory_bytes = std::size_t{10} << 30;

Timed read_bench(const reports::LabBench& bench, const std::string& task, const Gpu& gpu) {
  std::vector<std::string> ratios;
  std::vector<std::string> failures;
  for (const reports::BenchProblem& problem : bench.problems) {
    if (problem.task != task) continue;
    if (problem.status == BenchStatus::not_measured) {
      throw Error(fmt::format("{} cannot be timed on the {}. {}", task, gpu.name, problem.details));
    }
    failures.emplace_back(status_text(problem.status));
  }
  for (const auto* rows : {&bench.rows, &bench.means}) {
    for (const reports::BenchRow& row : *rows) {
      if (row.task != task) continue;
      if (!row.timed()) failures.push_back(row.case_name + ": " + status_text(row.status));
      if (!row.timed() || !row.target) continue;
      ratios.push_back(fmt::format("{}: {} of the speed of {}, {}", row.case_name,
                                   reports::ratio_text(row.ratio), row.baseline, target_text(row)));
    }
  }
  return {.is_measured = failures.empty(),
          .account = fmt::format("`{}` on the {}: {}.", task, gpu.name,
                                 printable(join(failures.empty() ? ratios : failures, "; ")))};
}

}  // namespace

Timed time_task(const Lab& lab, const Task& task, const std::string& source, const Gpu& gpu,
                const Runner& run, const fs::path& scratch) {
  const TemporaryFolder folder(scratch);
  write_file(folder.path() / "work" / task.file_name(), source);
  const Runner with_gpu = [&](Command command) {
    if (!command.journal.empty()) {  // The rest compile and link.
      command.allowances.gpu = true;
      command.limits.memory_bytes = bench_memory_bytes;
    }
    return run(command);
  };
  const ExecutionContext execution{Cache(folder.path() / "cache"), with_gpu, false,
                                   "/proc/self/cwd"};
  const reports::LabBench bench =
      benchmarking::time_lab(lab, folder.path() / "work", {task}, gpu, execution, bench_seconds);

  Timed timed = read_bench(bench, task.name, gpu);
  const fs::path results = folder.path() / "bench.json";
  write_file(results, reports::bench_json({bench}));
  timed.share = speed_share(results, lab, task.name).value_or(0);
  return timed;
}

}  // namespace gpulab::classroom
