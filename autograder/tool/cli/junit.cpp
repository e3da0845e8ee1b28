#include "cli/junit.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "grading/budgets.hpp"
#include "reports/text.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

/// XML forbids two characters that HTML allows.
std::string xml_text(const std::string& text) {
  return replace_all(replace_all(reports::escape(text), "\uFFFE", "?"), "\uFFFF", "?");
}

class Suite {
 public:
  Suite(CheckResult check, const TaskResult& task, const FeedbackSettings& settings)
      : task_(task), name_(xml_text(check.lab + "." + task.name)) {
    check.tasks = {task};
    feedback_ = xml_text(check_feedback(check, settings));
  }

  std::string xml() {
    if (task_.failure && task_.failed_test() == nullptr)
      add_failure("can be tested", *task_.failure);
    for (const TestResult& test : task_.tests) {
      const bool is_first_pass = test.device == task_.tests.front().device;
      const std::string name = is_first_pass ? test.name : test.name + ", " + test.where;
      if (test.failure) {
        add_failure(name, *test.failure);
      } else if (test.status == TestStatus::passed) {
        add(name, "");
      } else {
        add_skipped(name, "not run");
      }
    }
    for (const BudgetResult& budget : task_.budgets) {
      if (budget.met) add("budget: " + budget.name, "");
      if (!budget.met) add_failure("budget: " + budget.name, {"over-budget", describe(budget)});
    }
    return fmt::format(
        R"(  <testsuite name="{}" tests="{}" failures="{}" errors="0" skipped="{}">
    <properties>
      <property name="score" value="{}"/>
      <property name="max_score" value="{}"/>
    </properties>
{}  </testsuite>
)",
        name_, tests_, failures_, skipped_, points_text(task_.earned()), points_text(task_.worth()),
        cases_);
  }

 private:
  void add(const std::string& name, const std::string& outcome) {
    ++tests_;
    cases_ += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name_,
                          xml_text(name), outcome);
  }

  void add_skipped(const std::string& name, const char* why) {
    ++skipped_;
    add(name, fmt::format("<skipped message=\"{}\"/>", why));
  }

  /// GitLab shows the element's text and not its message, so the text is all that `check` says.
  void add_failure(const std::string& name, const Failure& failure) {
    if (task_.status == TaskStatus::not_started && task_.worth() == 0) {
      return add_skipped(name, "not started, and worth no points");
    }
    ++failures_;
    add(name, fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", xml_text(failure.kind),
                          xml_text(failure.message), feedback_));
  }

  const TaskResult& task_;
  std::string name_, feedback_, cases_;
  int tests_ = 0, failures_ = 0, skipped_ = 0;
};

}  // namespace

std::string junit_xml(const CheckResult& result, const FeedbackSettings& settings) {
  std::string suites;
  for (const TaskResult& task : result.tasks) suites += Suite(result, task, settings).xml();
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n{}</testsuites>\n",
      xml_text(result.lab), suites);
}

}  // namespace gpulab::cli
