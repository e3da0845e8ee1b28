#include "bench/study/command.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/study/effort.hpp"
#include "bench/study/figures.hpp"
#include "bench/study/page.hpp"
#include "bench/study/runner.hpp"
#include "bench/study/tables.hpp"
#include "bench/wording.hpp"

namespace gpulab::study {
using namespace tool;
namespace {

Lab lab_with_study(const Course& course, const std::string& name) {
  if (!name.empty()) {
    Lab lab = course.find_lab(name);
    if (!fs::exists(lab.study_file())) {
      throw Error(fmt::format("{} has no study. `{} bench {}` times it.", lab.name,
                              cli::own_command(), lab.short_name()));
    }
    return lab;
  }
  Args labs;
  for (const fs::path& folder : course.lab_folders()) {
    if (fs::exists(Lab{"", folder}.study_file())) labs.push_back(folder.filename());
  }
  if (labs.empty()) throw Error("no lab in this copy of the course has a study");
  if (labs.size() > 1) throw Error("name a lab. These have a study: " + join(labs));
  return course.find_lab(labs.front());
}

Args chosen(const Args& given, const Args& known, const char* noun) {
  for (const std::string& name : given) {
    if (contains(known, name)) continue;
    throw Error(fmt::format("the study has no {} `{}`. {}", noun, name, suggest(name, known)));
  }
  return given.empty() ? known : given;
}

Request make_request(const StudyOptions& options, const Course& course) {
  const Lab lab = lab_with_study(course, options.bench.lab);
  Request request{lab, load_manifest(lab.study_file()), options.bench, {}, {}, {}};
  const Manifest& manifest = request.manifest;
  for (const Recipe& recipe : manifest.recipes) request.platforms.push_back(recipe.platform.name);
  for (const Kernel& kernel : manifest.kernels) request.kernels.push_back(kernel.name);
  request.platforms = chosen(options.platforms, request.platforms, "platform");
  request.kernels = chosen(options.kernels, request.kernels, "kernel");

  const int largest = options.max_side > 0 ? options.max_side : manifest.largest_side;
  for (int side = manifest.smallest_side; side <= largest; side *= 2) request.sides.push_back(side);
  if (request.sides.empty()) {
    throw Error(fmt::format("--max-side must be {} or more", manifest.smallest_side));
  }
  return request;
}

void check_study_options(const StudyOptions& options) {
  benchmarking::require_one_work_folder(options.bench.solution, options.bench.from);
  if (options.out.empty()) throw Error("--out needs a folder's name");
  const bool chooses = !options.platforms.empty() || !options.kernels.empty() ||
                       options.max_side > 0 || !options.bench.from.empty() || options.add;
  if (options.redraw && chooses) {
    throw Error(
        "--redraw measures nothing, so it cannot be used with an option that says what to measure");
  }
  const fs::path saved = fs::path(options.out) / "study.json";
  if ((options.redraw || options.add) && !fs::exists(saved)) {
    throw Error(
        fmt::format("there is no {} to {}. Run the study first, or name its folder with --out.",
                    saved.string(), options.redraw ? "redraw" : "add to"));
  }
  cli::require_outputs({saved, options.bench.json});
  std::error_code absent;
  if (fs::weakly_canonical(fs::absolute(saved), absent) ==
      fs::weakly_canonical(fs::current_path() / options.bench.json, absent)) {
    throw Error("--json would overwrite " + saved.string());
  }
}

/// Results are saved after each sweep, so an interrupted study can be drawn or added to. An
/// earlier study in the folder is kept beside them.
Results measure_study(const Request& request, const StudyOptions& options,
                      const benchmarking::BenchMachine& machine) {
  const fs::path saved = fs::path(options.out) / "study.json";
  Results results{request.lab.name, request.manifest.title, request.manifest.kernels};
  if (options.add) results.sweeps = load_results(saved).sweeps;
  for (const Recipe& recipe : request.manifest.recipes) {
    results.platforms.push_back(recipe.platform);
    results.platforms.back().host_lines = count_lines(request.manifest, recipe)[host_section];
  }
  const Results earlier = results;
  bool is_first = true;
  run_sweeps(request, machine, [&](const Sweep& sweep) {
    if (sweep.status == "absent" && earlier.measured({sweep.platform}, {sweep.kernel})) return;
    results.put(sweep);
    if (results.measured_platforms().empty()) return;
    if (std::exchange(is_first, false) && fs::exists(saved)) {
      write_file(fs::path(options.out) / "previous.json", read_file(saved));
    }
    write_file(saved, results_json(results));
  });
  return results;
}

void write_report(const Results& results, const Costs& costs, const fs::path& folder) {
  const std::vector<Figure> drawn = figures(results);
  // No plot of an earlier study may pass for one of this.
  for (const std::string& name : figure_names(results)) fs::remove(folder / name);
  for (const Figure& figure : drawn) write_file(folder / figure.file_name, figure.svg);
  write_file(folder / "measurements.csv", measurements_csv(results, costs));
  write_file(folder / "ceilings.csv", ceilings_csv(results));
  write_file(folder / "lines.csv", lines_csv(results));
  write_file(folder / "report.html", report_page(results, costs, drawn));
}

}  // namespace

int study_command(const StudyOptions& options, const benchmarking::BenchMachine& machine) {
  check_study_options(options);
  const Request request = make_request(options, machine.course);
  machine.course.work_folder(request.lab, options.bench.solution, options.bench.from);
  const fs::path own_costs = request.manifest.folder / "costs.toml";
  Costs costs{"costs.toml"};
  if (!options.costs.empty() || fs::exists(own_costs)) {
    costs = load_costs(options.costs.empty() ? own_costs : fs::path(options.costs));
  }

  const fs::path folder = options.out;
  const Results results = options.redraw ? load_results(folder / "study.json")
                                         : measure_study(request, options, machine);
  if (results.sweeps.empty()) throw Error("none of these platforms has any of these kernels");
  machine.out << summary(results, costs, machine.colour);
  const bool failed =
      std::ranges::any_of(results.sweeps, [](const Sweep& sweep) { return sweep.failed(); });
  if (results.measured_platforms().empty()) {
    if (failed) return 1;
    throw Error("nothing could be measured, so no report was written");
  }
  write_report(results, costs, folder);
  if (!options.bench.json.empty()) write_file(options.bench.json, as_bench_json(results));
  machine.out << fmt::format("\nReport: {}\nData:   {}\n", display_path(folder / "report.html"),
                             display_path(folder / "measurements.csv"));
  return failed && !options.redraw ? 1 : 0;
}

}  // namespace gpulab::study
