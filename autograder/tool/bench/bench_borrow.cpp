#include "bench/bench_borrow.hpp"

#include <fmt/format.h>

#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "bench/wording.hpp"

namespace gpulab::benchmarking {
using namespace tool;
namespace {

Plan lender_plan(const Lab& borrower, const Borrow& loan, const Course& course, bool solution) {
  const fs::path folder = course.root / "labs" / loan.lab;
  if (!fs::exists(folder / "lab.toml")) throw Error("this copy of the course has no such lab");
  const Lab lab = load_lab(folder);
  const fs::path source = loan.program.empty() ? bench_source(lab) : borrower.folder / loan.program;
  if (!fs::exists(source)) throw Error("there is no " + display_path(source));
  return {lab, source, course.work_folder(lab, solution, ""), {lab.task(loan.task).name}};
}

/// A task that is wrong on any case lends none of its times.
void take_times(const Plan& plan, const reports::LabBench& bench, Loans& loans) {
  const std::string& task = plan.tasks.front();
  const auto refuse = [&](reports::BenchStatus status) {
    throw Error(fmt::format("{}: {}", display_path(plan.file_of(task)), status_text(status)));
  };
  for (const reports::BenchProblem& problem : bench.problems) refuse(problem.status);
  for (const reports::BenchRow& row : bench.rows) {
    if (!row.timed()) refuse(row.status);
  }
  for (const reports::BenchRow& row : bench.rows) {
    const std::string title =
        fmt::format("{} ({}, lab {})", row.label, plan.lab.runtime->title, plan.lab.number());
    loans.times.push_back({task, title, bench.device, row});
  }
}

}  // namespace

Loans borrow(const Lab& lab, const Course& course, const BenchOptions& options,
             const ExecutionContext& execution, const Prepare& prepare) {
  Loans loans;
  std::set<Args> done;
  for (const Borrow& loan : lab.borrowed) {
    if (!done.insert({loan.lab, loan.task, loan.program}).second) continue;
    try {
      Plan plan = lender_plan(lab, loan, course, options.solution);
      plan.lab.speed.clear();
      prepare(plan);
      const BenchOptions own = {.timeout_seconds = options.timeout_seconds};
      take_times(plan, run_bench(plan, own, execution), loans);
    } catch (const Error& error) {
      loans.notes.push_back(fmt::format("Not compared with {} of {}: {}.", loan.task, loan.lab,
                                        first_sentence(error)));
    }
  }
  return loans;
}

}  // namespace gpulab::benchmarking
