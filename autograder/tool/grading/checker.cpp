#include "grading/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grading/budgets.hpp"
#include "grading/pasted_text.hpp"
#include "grading/source_text.hpp"
#include "grading/test_runner.hpp"
#include "toolchain/architecture.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::tool {
namespace {

TaskResult blank_result(const Task& task, const Source& source) {
  return {.name = task.name,
          .title = task.title,
          .challenge = task.challenge,
          .max_score = task.points,
          .source = source,
          .course_points = task.course_points};
}

bool is_same_fault(const Finding& a, const Finding& b) {
  const auto same_line = [](const Location& x, const Location& y) { return x.line == y.line; };
  return a.kind == b.kind && std::equal(a.locations.begin(), a.locations.end(), b.locations.begin(),
                                        b.locations.end(), same_line);
}

void add_runs(TaskResult& result, const std::vector<TestRun>& runs) {
  for (const TestRun& run : runs) {
    result.tests.emplace_back(run.result).is_measured = !run.sections.empty();
    result.sections.insert(result.sections.end(), run.sections.begin(), run.sections.end());
    for (const Finding& finding : run.findings) {
      const auto is_same = [&](const Finding& known) { return is_same_fault(known, finding); };
      if (std::ranges::none_of(result.findings, is_same)) {
        result.findings.push_back(finding);
      }
    }
    if (run.result.status == TestStatus::failed) result.failure = run.result.failure;
    if (run.result.status == TestStatus::not_started) {
      result.status = TaskStatus::not_started;
      result.failure = Failure{"not-started", "not started"};
      if (const int line = not_started_line(result.source.text)) {
        result.failure->locations.push_back({result.source.path, line});
      }
    }
  }
}

std::string reading_for(const Lab& lab, const Task& task, const std::string& kind) {
  if (lab.read.contains(kind)) return lab.link(lab.read.at(kind));
  if (contains(task.runtime->findings, kind)) return "docs/findings.md#" + kind;
  const bool about_the_idea =
      !contains(failure_kinds(), kind) || contains({"wrong-result", "input-changed", "host-work",
                                                    "cuda-error", "forbidden", "not-started"},
                                                   kind);
  return about_the_idea ? lab.link(task.read) : "";
}

/// Points each location at the real file in place of the copy that was compiled, and each failure
/// at something to read.
void add_references(const Lab& lab, const Task& task, TaskResult& result) {
  const auto restore = [&](std::string& file) {
    const fs::path name = fs::path(file).filename();
    const bool is_copy = name == file || file.starts_with(build_folder().string());
    if (name == task.file_name()) {
      file = result.source.path;
    } else if (is_copy && fs::is_regular_file(lab.folder / name)) {
      file = lab.folder / name;
    }
  };
  const auto complete = [&](std::optional<Failure>& failure) {
    if (!failure) return;
    for (Location& location : failure->locations) restore(location.file);
    failure->read = reading_for(lab, task, failure->kind);
  };
  complete(result.failure);
  for (TestResult& test : result.tests) complete(test.failure);
  for (Finding& finding : result.findings) {
    for (Location& location : finding.locations) restore(location.file);
  }
  for (Section& section : result.sections) {
    for (LineCost& line : section.lines) restore(line.file);
  }
}

void award_points(const Lab& lab, const Task& task, TaskResult& result) {
  result.status = TaskStatus::passed;
  for (const Budget& budget : task.budgets) {
    result.budgets.push_back(assess_budget(budget, result.sections));
    result.budgets.back().read = lab.link(budget.read.empty() ? task.read : budget.read);
    if (!result.budgets.back().met) result.status = TaskStatus::over_budget;
  }
  result.score = score_for(task, result.budgets);
}

/// "A", "A and B", "A, B and C"
std::string list_in_words(Args parts) {
  const std::string last = parts.back();
  parts.pop_back();
  return parts.empty() ? last : join(parts) + " and " + last;
}

GpuSearch find_runtime_gpus(const Lab& lab) {
  if (!can_use_gpu(lab)) return {.why_not = "none of its tasks runs on one"};
  prepare_lab(lab);
  return ask_runtimes_for_gpus(lab);
}

}  // namespace

int not_started_line(const std::string& source) { return line_of(source, "not_started("); }

bool can_use_gpu(const Lab& lab) {
  return std::ranges::any_of(lab.runtimes(), [](const auto& runtime) {
    return !runtime->find_gpu.empty() || runtime->nvcc_pass() != nullptr;
  });
}

GpuSearch ask_runtimes_for_gpus(const Lab& lab) {
  Gpu gpu;
  Args found;
  Args lacking;
  bool names_agree = true;
  for (const auto& runtime : lab.runtimes()) {
    if (runtime->find_gpu.empty()) continue;
    const Outcome outcome =
        run_process({.arguments = expand(runtime->find_gpu, runtime->placeholders()),
                     .limits = {.wall_seconds = 120}});
    const Args lines = split_lines(outcome.output);
    const std::string answer = lines.empty() ? "its driver failed" : printable(lines.back());
    if (outcome.succeeded()) {
      names_agree = names_agree && (found.empty() || answer == gpu.name);
      gpu.name = gpu.name_in_runtime[runtime->name] = answer;
      found.push_back(fmt::format("{} ({})", answer, runtime->title));
    } else {
      lacking.push_back(answer);
    }
  }
  if (found.empty()) return {.why_not = join(lacking, "; ")};
  if (!names_agree || !lacking.empty()) gpu.name = list_in_words(found);
  return {gpu, join(lacking, "; ")};
}

Gpu require_gpu(const Lab& lab) {
  if (lab.runtime->nvcc_pass() != nullptr) return require_gpu();
  const GpuSearch search = find_runtime_gpus(lab);
  if (search.gpu && search.why_not.empty()) return *search.gpu;
  throw Error(fmt::format("there is no GPU for {}{}: {}. Without --device gpu, it needs none.",
                          search.gpu ? "some tasks of " : "", lab.name, search.why_not));
}

std::optional<Gpu> gpu_if_any(const Lab& lab, std::string& left_out) {
  if (lab.runtime->nvcc_pass() == nullptr) {
    const GpuSearch search = find_runtime_gpus(lab);
    if (search.gpu && !search.why_not.empty()) {
      left_out = "some tasks cannot reach it (" + search.why_not + "). The others use it.";
    }
    return search.gpu;
  }
  if (!find_gpu()) return std::nullopt;
  try {
    return require_gpu();
  } catch (const Error& error) {
    left_out = error.what();
    return std::nullopt;
  }
}

std::string describe_passes(const Lab& lab, const std::optional<Gpu>& gpu) {
  Args parts;
  for (const auto& runtime : lab.runtimes()) {
    const std::string opening = runtime->where.empty() ? "with " + runtime->title : runtime->where;
    parts.push_back(parts.empty() ? opening : runtime->title);
  }
  if (gpu) parts.push_back("the " + gpu->name);
  return list_in_words(parts);
}

Checker::Checker(const Lab& lab, const CheckSettings& settings) : lab_(lab), settings_(settings) {
  prepare_lab(lab);
  for (const auto& runtime : lab.runtimes()) {
    for (Pass pass : runtime->passes) {
      if (pass.gpu && settings.gpu) {
        const std::string name = settings.gpu->name_in(runtime->name);
        if (name.empty()) continue;
        pass.where = "on the " + name;
      } else if (pass.gpu && !(settings.nvcc && runtime->uses_nvcc(pass.name))) {
        continue;
      }
      builders_.emplace_back(lab, runtime, pass, settings.gpu ? "native" : "sm_75");
    }
  }
}

Key Checker::key() const {
  Key key = Key().add(read_file(lab_.folder / "lab.toml"));
  for (const ProgramBuilder& builder : builders_) {
    key.add(builder.key().text()).add(join(builder.pass().environment));
    for (const Task& task : lab_.tasks) key.add_stamp(builder.tests_object(task));
  }
  return key;
}

TaskResult Checker::run_passes(const Task& task, const Source& source,
                               const ExecutionContext& execution,
                               const fs::path& other_tests) const {
  TaskResult result = blank_result(task, source);
  const Args voided =
      settings_.voided.contains(task.name) ? settings_.voided.at(task.name) : Args();
  Args names;
  std::optional<std::string> listed_suite;
  for (const ProgramBuilder& builder : builders_) {
    const bool on_gpu = builder.pass().gpu;
    if (builder.runtime().name != task.runtime->name || (on_gpu && !other_tests.empty())) continue;
    if (on_gpu && settings_.gpu) {
      result.why_not_on_gpu = why_gpu_cannot_run(*settings_.gpu, task.architecture);
      if (!result.why_not_on_gpu.empty()) continue;
    }
    const fs::path tests = other_tests.empty() ? builder.tests_object(task) : other_tests;
    if (listed_suite != builder.pass().suite) names = builder.test_names(task, tests);
    listed_suite = builder.pass().suite;
    if (names.empty()) continue;

    const Program program = builder.build(task, source.text, tests, execution);
    result.failure = program.failure;
    result.findings.insert(result.findings.end(), program.findings.begin(), program.findings.end());
    if (result.failure && builder.uses_nvcc()) {
      result.failure->message =
          "runs on the simulator, but with nvcc it " + result.failure->message;
    }
    if (!result.failure && (!on_gpu || settings_.gpu)) {
      add_runs(result, run_tests(lab_, task, program, names, voided, settings_.seed, execution));
    }
    if (result.failure) return result;
  }
  if (result.tests.empty()) {
    throw Error(fmt::format("error in the lab itself: {} has no tests", task.name));
  }
  return result;
}

TaskResult Checker::check_against(const fs::path& tests, const Task& task, const Source& source,
                                  const ExecutionContext& execution) const {
  return run_passes(task, source, execution, tests);
}

TaskResult Checker::check(const Task& task, const Source& source,
                          const ExecutionContext& execution) const {
  // The path may be any name, and the task's own extension says the language.
  const Source plain = {task.file_name(), with_plain_spaces({task.file_name(), source.text})};
  TaskResult result = run_passes(task, {source.path, plain.text}, execution, {});
  if (result.failure) name_pasted_character(plain, *result.failure);
  for (TestResult& test : result.tests) {
    if (test.failure) name_pasted_character(plain, *test.failure);
  }
  add_references(lab_, task, result);
  if (!result.failure) award_points(lab_, task, result);
  return result;
}

TaskResult Checker::check_file(const Task& task, const fs::path& file, const fs::path& name,
                               const ExecutionContext& execution) const {
  constexpr std::uintmax_t most_bytes = 1 << 20;
  TaskResult result = blank_result(task, {name, ""});
  if (!fs::is_regular_file(file) && task.is_optional()) {
    result.status = TaskStatus::not_started;
    result.failure = Failure{"not-started", "not started"};
  } else if (!fs::is_regular_file(file)) {
    result.failure = Failure{.kind = "missing-file",
                             .message = fmt::format("there is no file {}", display_path(name)),
                             .advice = "Each task's file must keep its name."};
  } else if (fs::file_size(file) > most_bytes) {
    result.failure =
        Failure{"unreadable-file", fmt::format("{} is larger than 1 MiB", display_path(name))};
  } else if (const std::optional<std::string> text = decode_text(read_file(file))) {
    return check(task, {name, *text}, execution);
  } else {
    result.failure = Failure{.kind = "unreadable-file",
                             .message = fmt::format("{} is not a text file", display_path(name)),
                             .advice = "Save it as plain text, in UTF-8."};
  }
  return result;
}

CheckResult Checker::check(const fs::path& folder, const std::vector<Task>& tasks) const {
  CheckResult result{.lab = lab_.name,
                     .title = lab_.title,
                     .lab_version = lab_.version,
                     .device = settings_.gpu ? "gpu" : "sim",
                     .gpu_name = settings_.gpu ? settings_.gpu->name : "",
                     .seed = settings_.seed,
                     .tasks = std::vector<TaskResult>(tasks.size()),
                     .where = describe_passes(lab_, settings_.gpu)};
  parallel_for(tasks.size(), [&](std::size_t i) {
    const fs::path file = folder / tasks[i].file_name();
    result.tasks[i] = check_file(tasks[i], file, file);
  });
  for (const TaskResult& task : result.tasks) {
    result.score += task.score;
    result.max_score += task.max_score;
  }
  build_cache().trim();
  return result;
}

}  // namespace gpulab::tool
