#include "bench/view_command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/files.hpp"
#include "bench/plan.hpp"
#include "bench/wording.hpp"
#include "cli/feedback.hpp"
#include "grading/course.hpp"
#include "grading/diagnosis.hpp"
#include "grading/events.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {
using namespace tool;
namespace {

void require_viewer(const Lab& lab, const Course& course) {
  if (fs::exists(lab.folder / "view.cpp")) return;
  Args others;
  for (const fs::path& folder : course.lab_folders()) {
    if (fs::exists(folder / "view.cpp")) others.push_back(folder.filename());
  }
  throw Error(fmt::format("{} has nothing to view.{}", lab.name,
                          others.empty() ? "" : " These have: " + join(others) + "."));
}

void require_files(const ViewOptions& options) {
  if (!options.input.empty() && access(options.input.c_str(), R_OK) != 0) {
    throw Error(fmt::format("--input {}: {}", options.input, std::strerror(errno)));
  }
  if (fs::is_directory(options.input)) {
    throw Error(fmt::format("--input {}: this is a folder", options.input));
  }
  cli::require_outputs({options.out});
  std::error_code no_such_file;
  if (fs::equivalent(options.out, options.input, no_such_file)) {
    throw Error(fmt::format("--out {} would overwrite the input", options.out));
  }
}

Compiler view_compiler(const Lab& lab) {
  if (!lab.runtime->uses_nvcc("view")) return lab_compiler(lab, "view");
  Gpu gpu;
  try {
    gpu = require_gpu();
  } catch (const Error& no_gpu) {
    fmt::print(stderr, "gpulab: using the simulator, which is slow ({})\n", first_sentence(no_gpu));
    return lab_compiler(lab, "view-without-gpu");
  }
  return lab_compiler(lab, "view", nvcc_for(gpu, require_nvcc()));
}

class Viewing {
 public:
  Viewing(const ViewOptions& options, Plan plan) : options_(options), plan_(std::move(plan)) {}

  int run() {
    compile({&plan_}, execution_.cache, execution_, processor_count(),
            [](const std::string& file) { fmt::print(stderr, "gpulab: compiling {}\n", file); });
    if (!plan_.main.ok()) {
      throw Error(fmt::format("the viewer of {} does not compile:\n{}", plan_.lab.name,
                              plan_.main.diagnostics()));
    }
    const Built program = link_what_compiles();
    execution_.cache.trim();
    return program.ok() ? start(program.file) : 1;
  }

 private:
  /// A task that does not compile is shown, and stops the viewer only if it is needed.
  Built link_what_compiles() const {
    Args sound;
    for (const std::string& task : plan_.tasks) {
      const Built& object = plan_.objects.at(task);
      if (object.ok()) {
        sound.push_back(task);
      } else {
        show_failure(plan_.lab.name + " / " + task, object.failure);
      }
    }
    make_ready({.description = "the viewer", .targets = {"gpulab_view_escape"}});
    Built program = link(plan_, sound, {built_file("view_escape")}, execution_);
    if (!program.ok() && sound == plan_.tasks) {
      if (contains(program.diagnostics(), "multiple definition")) {
        program.failure.message = "two task files define the same name";
        program.failure.advice = "Put each file's own functions inside `namespace { ... }`.";
      }
      show_failure(plan_.lab.name, program.failure);
    }
    return program;
  }

  Command command_for(const fs::path& program, const fs::path& scratch) const {
    Args files;
    for (const std::string& task : plan_.tasks) files.push_back(fs::absolute(plan_.file_of(task)));
    for (const std::string& name : plan_.lab.files) files.push_back(plan_.lab.folder / name);
    Command command{.arguments = {program},
                    .environment = {{"GPULAB_TASK_FILES", join(files, "\n")},
                                    {"GPULAB_VIEW_ESCAPED", scratch / "escaped"},
                                    {"GPULAB_SIM_EVENTS", scratch / "events"}},
                    .pass_through = true};
    Args& words = command.arguments;
    if (!options_.input.empty()) words.insert(words.end(), {"--input", options_.input});
    if (!options_.out.empty()) words.insert(words.end(), {"--out", options_.out});
    words.insert(words.end(), options_.passed_on.begin(), options_.passed_on.end());
    return command;
  }

  int start(const fs::path& program) const {
    // In the cache's folder, what a killed command leaves behind is cleared away in time.
    const TemporaryFolder scratch(build_folder() / "cache");
    const Command command = command_for(program, scratch.path());
    const Outcome outcome = run_process(command);

    const RunResult simulated{
        .program = program,
        .findings = parse_events(read_if_there(scratch.path() / "events")).findings};
    fmt::print(stderr, "{}", cli::run_feedback(simulated, style_));
    if (has_error(simulated.findings)) return 1;
    if (const Args lines = split_lines(printable(read_if_there(scratch.path() / "escaped")));
        !lines.empty()) {
      return explain_exception(lines.front(), {lines.begin() + 1, lines.end()});
    }
    if (outcome.ending == Ending::exited) return outcome.code;
    if (outcome.code == SIGINT || outcome.code == SIGTERM) return 128 + outcome.code;
    Failure crash = ending_failure(outcome, command.limits);
    crash.message = "the viewer " + crash.message;
    crash.advice = "To look for the cause: " + check_line();
    show_failure(plan_.lab.name, crash);
    return 1;
  }

  int explain_exception(const std::string& kind, const Args& lines) const {
    if (kind == "compile-error") {
      show_failure(plan_.lab.name, {kind, "does not compile", lines});
      return 1;
    }
    if (kind != "not-started" || lines.size() != 2) throw Error(join(lines, "\n"));

    const std::string tag = style_.caution("TODO");
    for (const Task& task : plan_.lab.tasks) {
      if (fs::path(lines[0]).filename() != task.file_name()) continue;
      fmt::print(
          stderr,
          "{}\n  {}  not started: {}\n        Open:   {}, and delete not_started() on line {}\n",
          style_.bold(plan_.lab.name + " / " + task.name), tag, task.title,
          display_path(plan_.file_of(task.name)), lines[1]);
      return 1;
    }
    fmt::print(stderr, "{}\n  {}  a task is not started. To see which: {}\n",
               style_.bold(plan_.lab.name), tag, check_line());
    return 1;
  }

  void show_failure(const std::string& heading, const Failure& failure) const {
    fmt::print(stderr, "{}\n  {}  {}\n", style_.bold(heading), style_.bad("FAIL"), failure.message);
    for (const std::string& line : failure.details) fmt::print(stderr, "        {}\n", line);
    if (!failure.advice.empty()) fmt::print(stderr, "        {}\n", failure.advice);
  }

  std::string check_line() const {
    return check_command_line(plan_.lab, options_.solution, options_.from);
  }

  const ViewOptions& options_;
  Plan plan_;
  ExecutionContext execution_;
  cli::Style style_ = cli::Style::of(stderr);
};

}  // namespace

int view_command(const ViewOptions& options) {
  require_one_work_folder(options.solution, options.from);
  const Course course = current_course();
  Lab lab = load_lab(course.find_lab(options.lab).folder);  // With the tasks that are not assigned.
  require_viewer(lab, course);
  require_files(options);
  const fs::path work_folder = course.work_folder(lab, options.solution, options.from);

  lab.packages.insert(lab.packages.end(), lab.view_packages.begin(), lab.view_packages.end());
  lab.linked.insert(lab.linked.end(), lab.view_linked.begin(), lab.view_linked.end());
  Plan plan{lab, lab.folder / "view.cpp", work_folder, lab.task_names(), view_compiler(lab)};
  return Viewing(options, std::move(plan)).run();
}

}  // namespace gpulab::benchmarking
