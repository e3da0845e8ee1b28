#include "bench/study/runner.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <gpulab/bench/device.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/bench_run.hpp"
#include "bench/study/effort.hpp"
#include "bench/wording.hpp"

namespace gpulab::study {
using namespace tool;
using benchmarking::Built;
using benchmarking::Plan;
namespace {

/// Why a program gives no times.
struct Obstacle : std::runtime_error {
  Obstacle(std::string status, const std::string& cause, std::string cure)
      : std::runtime_error(cause), status(std::move(status)), cure(std::move(cure)) {}

  std::string status;
  std::string cure;
};

/// All that this processor can do. Its features are in the command, and so in the cache's key: a
/// build folder may be shared with a machine that lacks some.
Args native_flags() {
  Key features;
  for (const std::string& line : split_lines(read_file("/proc/cpuinfo"))) {
    if (!line.starts_with("flags") && !line.starts_with("Features")) continue;
    features.add(line);
    break;
  }
  Args flags = {"-march=native", "-ffp-contract=fast", "-DGPULAB_PROCESSOR=_" + features.text()};
#ifdef __x86_64__
  flags.emplace_back("-mprefer-vector-width=512");
#endif
  return flags;
}

class StudyRunner {
 public:
  StudyRunner(const Request& request, const benchmarking::BenchMachine& machine)
      : request_(request),
        machine_(machine),
        execution_{.cache = Cache(machine.build_folder / "cache")} {}

  void run(const std::function<void(const Sweep&)>& take) {
    Plan plan = plan_of({request_.manifest.main, {}, {}, {}, {}});
    plan.compiler = benchmarking::host_compiler(plan.lab, {"-O2"});
    compile_ahead(plan);
    if (!plan.main.ok()) {
      throw Error(fmt::format("{} does not compile:\n{}", display_path(plan.source),
                              plan.main.diagnostics()));
    }
    main_object_ = plan.main.file;

    for (const Recipe& recipe : request_.manifest.recipes) {
      for (const Program& program : recipe.programs) {
        for (const std::string& kernel : wanted_kernels(recipe, program)) {
          take(measure(recipe, program, kernel));
        }
      }
    }
    execution_.cache.trim();
  }

 private:
  /// Fills the cache, on all processors at once. What fails here fails again in its turn, and is
  /// reported then.
  void compile_ahead(Plan& main) {
    std::map<std::string, Plan> by_source;
    std::vector<Plan*> plans = {&main};
    for (const Recipe& recipe : request_.manifest.recipes) {
      for (const Program& program : recipe.programs) {
        if (wanted_kernels(recipe, program).empty() || by_source.contains(program.source)) continue;
        try {
          Plan plan = plan_of(program);
          plan.compiler = compiler_for(program, plan);
          plans.push_back(&by_source.emplace(program.source, plan).first->second);
        } catch (const std::runtime_error&) {
          continue;
        }
      }
    }
    compile(plans);
  }

  Args wanted_kernels(const Recipe& recipe, const Program& program) const {
    if (!contains(request_.platforms, recipe.platform.name)) return {};
    Args kernels = program.kernels;
    std::erase_if(kernels, [&](const auto& name) { return !contains(request_.kernels, name); });
    return kernels;
  }

  /// Packages are asked for only when they turn out to be needed: a machine with its maker's
  /// OpenCL driver has no use for PoCL.
  Sweep measure(const Recipe& recipe, const Program& program, const std::string& kernel) {
    Sweep sweep = attempt(recipe, program, kernel);
    if (sweep.status != "absent" || recipe.packages.empty()) return sweep;
    const std::string missing = missing_packages(recipe.packages);
    if (missing.empty()) return sweep;
    if (!contains(asked_, missing)) {
      asked_.push_back(missing);
      try {
        make_ready({.packages = recipe.packages});
        return attempt(recipe, program, kernel);
      } catch (const Error&) {
        machine_.err << "gpulab: going on without " << recipe.platform.title << std::endl;
      }
    }
    sweep.cure = install_advice(missing);
    return sweep;
  }

  Sweep attempt(const Recipe& recipe, const Program& program, const std::string& kernel) {
    Sweep sweep{recipe.platform.name, kernel};
    sweep.host = bench::host_processor().name;
    sweep.date = fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::time(nullptr)));
    try {
      Plan plan = plan_of(program);
      describe_work(recipe, plan, sweep);
      plan.compiler = compiler_for(program, plan);
      const fs::path file = build(recipe, plan);
      machine_.err << "gpulab: measuring " << kernel << " on " << recipe.platform.title
                   << std::endl;
      execute(recipe, plan, file, sweep);
      explain(recipe, plan, sweep);
    } catch (const Obstacle& obstacle) {
      sweep.status = obstacle.status;
      sweep.message = obstacle.what();
      sweep.cure = obstacle.cure;
    } catch (const Error& error) {
      sweep.status = "absent";
      sweep.message = error.what();
      sweep.cure = recipe.cure;
    }
    return sweep;
  }

  /// The lab is cut down to the tasks that the program takes.
  Plan plan_of(const Program& program) const {
    Lab lab = request_.lab;
    if (!program.lab.empty()) {
      const fs::path folder = machine_.course.root / "labs" / program.lab;
      if (!fs::exists(folder / "lab.toml")) {
        throw Obstacle{"absent", "this copy of the course has no lab " + program.lab,
                       "Update to a handout that has it, with `./gpulab update`."};
      }
      lab = load_lab(folder);
    }
    const fs::path work =
        machine_.course.work_folder(lab, request_.options.solution, from_for(lab));
    lab.tasks = program.tasks.empty() ? std::vector<Task>() : lab.select(program.tasks);
    return {lab, request_.manifest.folder / program.source, work, program.tasks};
  }

  /// As with a borrowed baseline, another lab's work is never taken from --from.
  std::string from_for(const Lab& lab) const {
    return lab.name == request_.lab.name ? request_.options.from : "";
  }

  void describe_work(const Recipe& recipe, const Plan& plan, Sweep& sweep) const {
    sweep.lines = count_lines(request_.manifest, recipe)[sweep.kernel];
    Args files;
    for (const std::string& task : plan.tasks) {
      sweep.lines += count_lines(plan.file_of(task));
      files.push_back(plan.file_of(task).filename());
    }
    if (files.empty()) return;
    sweep.work =
        fmt::format("{} {} of lab {}", request_.options.solution ? "the reference" : "your",
                    join(files), plan.lab.short_name());
  }

  benchmarking::Compiler compiler_for(const Program& program, const Plan& plan) {
    if (!program.flags.empty()) {
      return benchmarking::host_compiler(plan.lab,
                                         expand(program.flags, {{"native", native_flags()}}));
    }
    if (plan.source.extension() != ".cu") return runtime_compiler(plan.lab);
    try {
      if (!gpu_) gpu_ = machine_.require_gpu();
      Lab bare = plan.lab;
      bare.packages.clear();
      bare.linked.clear();
      bare.runtime = default_runtime();
      const Nvcc nvcc = benchmarking::nvcc_for(*gpu_, machine_.require_nvcc());
      return benchmarking::lab_compiler(bare, "bench", nvcc, false);
    } catch (const Error& error) {
      // The advice that is meant for `check` would mislead here.
      const std::string all = error.what();
      const std::string cause = benchmarking::first_sentence(error);
      throw Obstacle{"absent", cause,
                     contains(all, "--device sim")
                         ? "Run the study where `nvidia-smi` lists a recent GPU. The simulator "
                           "gives right answers, but no speeds."
                         : std::string(trim(all.substr(std::min(all.size(), cause.size() + 1))))};
    }
  }

  benchmarking::Compiler runtime_compiler(const Lab& lab) {
    const std::string wanted = missing_packages(lab.packages);
    const Obstacle lack{"absent", "its tools are not installed", install_advice(wanted)};
    if (contains(asked_, wanted)) throw Obstacle(lack);
    try {
      return benchmarking::lab_compiler(lab, "bench", {}, false);
    } catch (const Error&) {
      if (missing_packages(lab.packages).empty()) throw;
      asked_.push_back(wanted);
      throw Obstacle(lack);
    }
  }

  fs::path build(const Recipe& recipe, Plan& plan) const {
    compile({&plan});
    const auto refuse = [&](const Built& built) {
      if (!recipe.packages.empty() && !missing_packages(recipe.packages).empty()) {
        return Obstacle{"absent", "its headers or libraries are not installed", ""};
      }
      return Obstacle{"compile-error", built.diagnostics(), check_advice(plan)};
    };
    if (!plan.main.ok()) throw refuse(plan.main);
    for (const auto& [task, object] : plan.objects) {
      if (!object.ok()) throw Obstacle{"compile-error", object.diagnostics(), check_advice(plan)};
    }
    // nvcc goes by a file's extension.
    const fs::path main = execution_.cache.get(
        Key().add(main_object_.string()),
        [&](const fs::path& to) { return fs::copy_file(main_object_, to / "main.o"); });
    Args& command = plan.compiler.link;
    command.insert(std::ranges::find(command, "{source}"), main / "main.o");
    const Built program =
        benchmarking::link(plan, plan.tasks, plan.compiler.leave_undefined, execution_);
    if (!program.ok()) throw refuse(program);
    return program.file;
  }

  void compile(const std::vector<Plan*>& plans) const {
    const int jobs = request_.options.jobs;
    benchmarking::compile(plans, execution_.cache, execution_, jobs > 0 ? jobs : processor_count(),
                          [&](const std::string& file) {
                            machine_.err << "gpulab: compiling " << file << std::endl;
                          });
  }

  void execute(const Recipe& recipe, const Plan& plan, const fs::path& program,
               Sweep& sweep) const {
    const TemporaryFolder folder;
    benchmarking::copy_loaded_files(plan, folder.path());
    for (const fs::path name : recipe.files) {
      write_file(folder.path() / name.filename(), read_file(request_.manifest.folder / name));
    }
    const fs::path records = folder.path() / "records.jsonl";
    Command command{.arguments = {program, records, sweep.kernel},
                    .folder = folder.path(),
                    .limits = benchmarking::bench_limits(request_.options)};
    for (const int side : request_.sides) command.arguments.push_back(std::to_string(side));
    for (const std::string& setting : recipe.environment) {
      const std::size_t equals = setting.find('=');
      command.environment[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    const Outcome outcome = execution_.run(command);
    read_records(read_if_there(records), sweep);
    if (!sweep.status.empty()) return;
    sweep.status = outcome.ending == Ending::timeout ? "timeout" : "crash";
    sweep.message = benchmarking::how_it_ended(outcome, request_.options);
  }

  void explain(const Recipe& recipe, const Plan& plan, Sweep& sweep) const {
    const std::string root = machine_.course.root / "";
    if (sweep.message.starts_with(root)) sweep.message.erase(0, root.size());
    if (sweep.status == "ok" && sweep.samples.empty()) sweep.status = "absent";
    if (sweep.status == "not-started") {
      const fs::path name = fs::path(sweep.message).filename();
      sweep.message = display_path(plan.work_folder / name) + " is still the skeleton";
      sweep.cure = fmt::format("Finish it, until `{}` passes.", check_line(plan));
    } else if (sweep.status != "ok") {
      sweep.cure = sweep.status == "absent" ? recipe.cure : check_advice(plan);
    }
  }

  std::string check_line(const Plan& plan) const {
    const std::string line =
        benchmarking::check_command_line(plan.lab, request_.options.solution, from_for(plan.lab));
    return plan.tasks.size() == 1 ? line + " --task " + plan.tasks.front() : line;
  }

  std::string check_advice(const Plan& plan) const {
    if (!plan.tasks.empty()) return fmt::format("To look for the cause: `{}`", check_line(plan));
    return fmt::format("The fault is in {}, in what that uses, or in the driver.",
                       display_path(plan.source));
  }

  static std::string install_advice(const std::string& packages) {
    return fmt::format("On Debian or Ubuntu: `sudo apt-get install {}`", packages);
  }

  const Request& request_;
  const benchmarking::BenchMachine& machine_;
  ExecutionContext execution_;
  fs::path main_object_;
  std::optional<Gpu> gpu_;
  Args asked_;  ///< Lists of packages that were offered once already.
};

}  // namespace

void run_sweeps(const Request& request, const benchmarking::BenchMachine& machine,
                const std::function<void(const Sweep&)>& take) {
  StudyRunner(request, machine).run(take);
}

}  // namespace gpulab::study
