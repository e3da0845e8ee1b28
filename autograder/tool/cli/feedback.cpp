#include "cli/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "grading/budgets.hpp"
#include "grading/diagnosis.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

constexpr std::size_t heading_width = 75;

/// Builds entries: a four-letter tag and a headline, with indented lines under them.
class Page {
 public:
  Page(const Style& style, std::vector<Source> sources)
      : style_(style), sources_(std::move(sources)) {}

  void entry(const std::string& tag, const std::string& headline) {
    text_ += fmt::format("  {}  {}\n", tag, headline);
  }

  void line(const std::string& text) {
    for (const std::string& each : split_lines(text)) text_ += "        " + each + "\n";
  }

  void labelled(const char* label, const std::string& text) {
    line(style_.faint(fmt::format("{:8}", label)) + text);
  }

  /// A location with nothing to say for itself shows its line of source.
  void location(const Location& location) {
    const std::string name = fs::path(location.file).filename();
    line(fmt::format("{}  {}", style_.bold(fmt::format("{}:{}", name, location.line)),
                     location.note.empty() ? source_line(location) : location.note));
  }

  void failure(const std::string& tag, const std::string& prefix, const Failure& failure) {
    entry(tag, prefix + failure.message);
    for (const Location& each : failure.locations) {
      // A compiler's own words name the line already.
      if (failure.kind != "compile-error" || failure.details.empty() || !each.note.empty())
        location(each);
    }
    for (const std::string& detail : failure.details) line(detail.empty() ? " " : detail);
    line(failure.advice);
  }

  const std::string& text() const { return text_; }

 private:
  std::string source_line(const Location& location) const {
    for (const Source& source : sources_) {
      const std::vector<std::string> lines = split_lines(source.text);
      const std::size_t index = location.line - 1;
      if (source.path == location.file && index < lines.size()) {
        return printable(trim(lines[index]));
      }
    }
    return "";
  }

  Style style_;
  std::vector<Source> sources_;
  std::string text_;
};

std::string heading(const std::string& title, double score, double max_score, const Style& style) {
  const std::string points =
      max_score > 0 ? points_text(score) + " / " + points_text(max_score) : "no points";
  const std::size_t used = std::min(title.size() + points.size(), heading_width - 2);
  return fmt::format("{}{}{}\n", style.bold(title), std::string(heading_width - used, ' '),
                     score == max_score && score > 0 ? style.good(points) : style.bold(points));
}

std::size_t count_tests(const TaskResult& task, const std::string& device, TestStatus status) {
  return std::ranges::count_if(task.tests, [&](const TestResult& test) {
    return test.device == device && test.status == status;
  });
}

class TaskPage {
 public:
  TaskPage(const CheckResult& check, const TaskResult& task, const FeedbackSettings& settings)
      : check_(check), task_(task), settings_(settings), page_(settings.style, {task.source}) {}

  std::string render() {
    if (task_.status == TaskStatus::not_started && task_.failure) {
      add_not_started(*task_.failure);
      return page_.text();
    }
    add_passes();
    if (!task_.why_not_on_gpu.empty()) {
      page_.entry(style().caution("SKIP"), "not run on the GPU: " + task_.why_not_on_gpu);
      page_.line("That costs no points.");
    }
    add_warnings();
    if (task_.failure) add_failure(*task_.failure);
    for (const BudgetResult& budget : task_.budgets) {
      if (budget.met && !budget.required) page_.entry(style().good("PASS"), describe(budget));
    }
    for (const BudgetResult& budget : task_.budgets) {
      if (!budget.met) add_miss(budget);
    }
    if (task_.status != TaskStatus::passed) {
      page_.labelled("Rerun:", fmt::format("{} --task {} --seed {}", settings_.rerun, task_.name,
                                           check_.seed));
    }
    return page_.text();
  }

 private:
  const Style& style() const { return settings_.style; }

  void add_reading(const std::string& link) {
    if (!link.empty()) page_.labelled("Read:", display_link(settings_.course_root, link));
  }

  void add_not_started(const Failure& failure) {
    page_.entry(style().caution("TODO"), "not started: " + task_.title);
    const std::string file = display_path(task_.source.path);
    if (failure.locations.empty()) {
      page_.labelled(task_.source.text.empty() ? "Create:" : "Open:", file);
    } else {
      page_.labelled("Open:", fmt::format("{}, and delete not_started() on line {}", file,
                                          failure.locations.front().line));
    }
    add_reading(failure.read);
  }

  void add_passes() {
    if (task_.tests.empty()) return;
    const bool several = task_.tests.front().device != task_.tests.back().device;
    for (auto first = task_.tests.begin(); first != task_.tests.end();) {
      const auto in_another = [&](const TestResult& test) { return test.device != first->device; };
      const auto end = std::find_if(first, task_.tests.end(), in_another);
      const std::size_t all = end - first;
      if (const std::size_t passed = count_tests(task_, first->device, TestStatus::passed)) {
        const std::string tally =
            passed == all ? plural(all, "test") : fmt::format("{} of {} tests", passed, all);
        page_.entry(style().good("PASS"), several ? tally + " " + first->where : tally);
      }
      first = end;
    }
  }

  void add_warnings() {
    for (const Finding& finding : task_.findings) {
      // After a failure, a leak is only its symptom.
      const bool is_covered =
          task_.failure && (finding.kind == task_.failure->kind || finding.kind == "leak");
      if (!finding.is_error() && !is_covered) {
        page_.failure(style().caution("WARN"), "", failure_from(finding));
      }
    }
  }

  void add_failure(const Failure& failure) {
    const TestResult* test = task_.failed_test();
    if (test == nullptr) {
      page_.failure(style().bad("FAIL"), "", failure);
      add_reading(failure.read);
      return;
    }
    const std::string where = test->device != task_.tests.front().device ? ", " + test->where : "";
    page_.failure(style().bad("FAIL"), test->name + where + ": ", failure);
    if (!test->output.empty()) page_.line("It printed:");
    for (const std::string& line : split_lines(test->output)) {
      page_.line(style().faint("  | ") + line);
    }
    if (const std::size_t left = count_tests(task_, test->device, TestStatus::not_run)) {
      page_.line(style().faint(fmt::format("({} not run)", plural(left, "later test"))));
    }
    for (const Attachment& each : failure.attachments) {
      page_.labelled("Look:", display_path(attachment_folder(check_, task_) / each.name));
    }
    add_reading(failure.read);
  }

  void add_miss(const BudgetResult& budget) {
    page_.entry(style().bad("MISS"), describe(budget));
    if (budget.costliest) page_.location(*budget.costliest);
    const double points = task_.scaled(budget.points);
    const std::string cost = budget.required ? " Without this the task earns nothing."
                             : points > 0    ? " It is worth " + points_phrase(points) + "."
                                             : "";
    page_.line(fmt::format("Counted on the input \"{}\".{}", budget.section, cost));
    page_.line(budget.advice);
    add_reading(budget.read);
  }

  const CheckResult& check_;
  const TaskResult& task_;
  const FeedbackSettings& settings_;
  Page page_;
};

}  // namespace

std::string display_link(const fs::path& course_root, const std::string& link) {
  return display_path((link.starts_with("docs/") ? source_root() : course_root) / link);
}

fs::path attachment_folder(const CheckResult& check, const TaskResult& task) {
  return build_folder() / "failures" / check.lab / task.name;
}

std::string check_feedback(const CheckResult& result, const FeedbackSettings& settings) {
  std::string text;
  for (const TaskResult& task : result.tasks) {
    const std::string title =
        result.lab + " / " + task.name + (task.challenge ? " (challenge)" : "");
    text += heading(title, task.earned(), task.worth(), settings.style);
    text += TaskPage(result, task, settings).render() + "\n";
  }
  if (result.tasks.size() == 1) return text.substr(0, text.size() - 1);
  return text + heading(fmt::format("{}, {}", result.lab, result.where), result.earned(),
                        result.worth(), settings.style);
}

std::string assignment_note(const Assignment& assignment) {
  std::vector<std::string> parts;
  if (!assignment.due.empty()) parts.push_back("Due " + printable(assignment.due) + ".");
  if (assignment.speed_points > 0) {
    parts.push_back("Grading adds up to " + points_phrase(assignment.speed_points) + " for speed.");
  }
  return join(parts, " ");
}

std::string run_feedback(const RunResult& result, const Style& style) {
  Page page(style, result.sources);
  for (const Finding& finding : result.findings) {
    page.failure(finding.is_error() ? style.bad("FAIL") : style.caution("WARN"), "",
                 failure_from(finding));
    page.labelled("Read:", display_link({}, "docs/findings.md#" + finding.kind));
  }
  if (result.failure) page.failure(style.bad("FAIL"), "the program ", *result.failure);
  return page.text();
}

}  // namespace gpulab::cli
