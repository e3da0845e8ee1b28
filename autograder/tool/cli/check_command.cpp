// gpulab check
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/check_target.hpp"
#include "cli/commands.hpp"
#include "cli/feedback.hpp"
#include "cli/junit.hpp"
#include "cli/opencl_devices.hpp"
#include "cli/progress.hpp"
#include "grading/checker.hpp"
#include "grading/course.hpp"
#include "grading/debugger.hpp"
#include "grading/result_json.hpp"
#include "reports/page.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

std::optional<Gpu> choose_gpu(const std::string& device, const Lab& lab) {
  if (device == "gpu") return require_gpu(lab);
  if (device == "sim") return std::nullopt;
  std::string left_out;
  std::optional<Gpu> gpu = gpu_if_any(lab, left_out);
  if (!left_out.empty()) {
    fmt::print(stderr, "gpulab: this machine's GPU is left out, because {}\n", left_out);
  }
  return gpu;
}

std::string rerun_command(const CheckOptions& options, const Lab& lab) {
  std::string command = fmt::format("{} check {}", own_command(), lab.short_name());
  if (options.solution) command += " --solution";
  if (!options.from.empty()) command += " --from " + shell_quote(options.from);
  if (!options.device.empty()) command += " --device " + options.device;
  if (!options.opencl_device.empty()) {
    command += " --opencl-device " + shell_quote(options.opencl_device);
  }
  if (options.nvcc) command += " --nvcc";
  return command;
}

/// A challenge has no points to lose, so it counts only if it has an error or was all that was
/// asked for.
int exit_status(const CheckResult& result) {
  const auto has_failed = [&](const TaskResult& task) {
    return task.earned() < task.worth() || has_error(task.findings) ||
           (result.worth() == 0 && task.status != TaskStatus::passed);
  };
  return std::ranges::any_of(result.tasks, has_failed) ? 1 : 0;
}

void save_attachments(const CheckResult& result) {
  for (const TaskResult& task : result.tasks) {
    const fs::path folder = attachment_folder(result, task);
    fs::remove_all(folder);
    if (!task.failure) continue;
    for (const Attachment& each : task.failure->attachments)
      write_file(folder / each.name, each.bytes);
  }
}

/// Throws an Error unless gdb can open the tasks' tests.
void prepare_gdb(const Lab& lab, const std::vector<Task>& tasks) {
  for (const Task& task : tasks) {
    if (task.runtime->name == default_runtime()->name) continue;
    throw Error(fmt::format(
        "--gdb works only for CUDA tasks, which run on the simulator. {} of {} uses {}.", task.name,
        lab.name, task.runtime->title));
  }
  make_ready({.packages = {"gdb"}});
}

std::string why_no_test_failed(const CheckResult& result) {
  for (const TaskResult& task : result.tasks) {
    if (task.status == TaskStatus::failed) {
      return fmt::format("the tests of {} cannot run yet. Fix the error above first", task.name);
    }
  }
  for (const TaskResult& task : result.tasks) {
    if (task.status == TaskStatus::not_started)
      return task.name + " is not started, and no test fails";
  }
  return "no test fails";
}

class Check {
 public:
  explicit Check(const CheckOptions& options)
      : options_(options),
        course_(current_course()),
        lab_(lab_to_check(course_, options)),
        folder_(course_.work_folder(lab_, options.solution, options.from)),
        tasks_(tasks_to_check(course_, lab_, folder_, options)),
        settings_{options.seed ? *options.seed : default_seed(), options.nvcc,
                  choose_gpu(options.gdb ? "sim" : options.device, lab_)} {
    require_outputs({options.json, options.report, options.junit});
    if (options.nvcc) require_nvcc();
  }

  int once(bool clear_screen = false) const {
    const CheckResult result = Checker(lab_, settings_).check(folder_, tasks_);
    save_attachments(result);
    if (clear_screen) fmt::print("\x1b[H\x1b[2J");
    show(result);
    if (!options_.json.empty()) write_file(options_.json, json_text(result));
    if (!options_.report.empty()) write_file(options_.report, reports::check_page(result));
    if (!options_.junit.empty()) {
      write_file(options_.junit,
                 junit_xml(result, {{}, course_.root, rerun_command(options_, lab_)}));
    }
    if (folder_ == lab_.folder) remember(result);
    return exit_status(result);
  }

  int debug() const {
    prepare_gdb(lab_, tasks_);
    CheckResult result = Checker(lab_, settings_).check(folder_, tasks_);
    const auto failed = std::ranges::find_if(result.tasks, &TaskResult::failed_test);
    if (failed == result.tasks.end()) {
      show(result);
      fmt::print(stderr, "gpulab: gdb was not started, because {}.\n", why_no_test_failed(result));
      return exit_status(result);
    }
    result.tasks = {*failed};
    show(result);
    debug_failed_test(lab_, result.tasks.front(), settings_.seed);
    return 1;
  }

  [[noreturn]] void watch() const {
    for (bool first = true;; first = false) {
      // Taken before the check, so that a file saved during it is checked again.
      const std::string checked = stamp();
      try {
        once(isatty(STDOUT_FILENO) != 0);
      } catch (const std::exception& error) {
        if (first) throw;
        fmt::print(stderr, "gpulab: {}\n", error.what());
      }
      fmt::print("\nWatching {}. Ctrl-C ends.\n", display_path(folder_));
      std::fflush(stdout);
      wait_for_change(checked);
    }
  }

 private:
  void show(const CheckResult& result) const {
    fmt::print("{}", check_feedback(
                         result, {Style::of(stdout), course_.root, rerun_command(options_, lab_)}));
    if (!note_.empty()) fmt::print("{}\n", note_);
    std::fflush(stdout);
  }

  std::string stamp() const {
    Key key;
    for (const Task& task : tasks_) key.add_stamp(folder_ / task.file_name());
    return key.text();
  }

  /// Editors save in several steps, so it waits until the files have been still for a moment.
  /// Polling, unlike inotify, also works on network and Windows drives.
  void wait_for_change(const std::string& checked) const {
    std::string before;
    std::string now = checked;
    while (now == checked || now != before) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      before = now;
      now = stamp();
    }
  }

  CheckOptions options_;
  Course course_;
  Lab lab_;
  fs::path folder_;
  std::vector<Task> tasks_;
  CheckSettings settings_;
  std::string note_ = assignment_note(load_assignment(load_lab(lab_.folder)));
};

}  // namespace

void CheckOptions::declare(Parser& parser) {
  parser.command("check", students, "Score your work on a lab");
  parser.text("LAB", "", lab, "A lab's number, name or folder. By default, the one you are in");
  parser.several("TASK", task_words, "Only these tasks, by name or file. By default, all");
  parser.flag("--solution", solution, "Take the reference solution")
      .excludes(parser.text("--from", "DIR", from, "Take the task files from this folder"));
  parser.repeated("--task", "NAME", tasks, "The same as TASK; may be repeated");
  parser.choice("--device", {"sim", "gpu"}, device,
                "sim: only the simulator. gpu: a GPU too (the default if there is one)");
  parser.text("--opencl-device", "DEVICE", opencl_device, opencl_device_help);
  parser.number("--seed", seed, 0, largest_seed, "Choose the tests' random inputs");
  parser.flag("--nvcc", nvcc, "Also compile with nvcc, which needs no GPU");
  parser.flag("--watch", watch, "Check again whenever a file is saved");
  parser.flag("--gdb", gdb, "Open the first failing test in gdb");
  parser.text("--json", "FILE", json, "Write the results as JSON");
  parser.text("--junit", "FILE.xml", junit, "Write the results as JUnit XML, for a CI service");
  parser.text("--report", "FILE.html", report,
              "Write a page with the findings and each line's cost");
  parser.refuse_if(
      [this] {
        return gdb && (watch || nvcc || device == "gpu" || !json.empty() || !report.empty() ||
                       !junit.empty());
      },
      "--gdb cannot be used with --watch, --nvcc, --device gpu, --json, --junit or --report");
}

int check_command(const CheckOptions& options) {
  pick_opencl_device(options.opencl_device);
  const Check check(options);
  if (options.watch) check.watch();
  return options.gdb ? check.debug() : check.once();
}

}  // namespace gpulab::cli
