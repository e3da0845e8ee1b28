#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "grading/budgets.hpp"
#include "reports/cards.hpp"
#include "reports/costs.hpp"
#include "reports/page.hpp"
#include "reports/reading.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::BudgetResult;
using tool::TaskResult;
using tool::TaskStatus;
using tool::TestResult;
using tool::TestStatus;

Html badge(const char* colour, const std::string& text) {
  return markup("<span class='{}'>{}</span>", {colour, text});
}

/// For the status of a task or of a test.
template <typename Status>
Html badge(Status status) {
  const std::string name = name_of(status);
  const char* colour = name == "passed"        ? "good"
                       : name == "failed"      ? "bad"
                       : name == "over-budget" ? "warn"
                                               : "muted";
  return badge(colour, tool::replace_all(name, "-", " "));
}

std::string out_of(double earned, double worth) {
  return tool::points_text(earned) + " / " + tool::points_text(worth);
}

std::string points(const TaskResult& task) {
  return task.challenge && task.worth() == 0 ? "challenge" : out_of(task.earned(), task.worth());
}

std::string test_name(const TestResult& test) {
  return test.device == "sim"
             ? test.name
             : test.name + " (" + (test.device == "gpu" ? "on the GPU" : test.where) + ")";
}

Html score_table(const std::vector<TaskResult>& tasks) {
  Html rows;
  for (const TaskResult& task : tasks) {
    rows += markup(
        "<tr><td><a href='#task-{}'><code>{}</code></a><br>{}</td><td>{}</td>"
        "<td class='number'>{}</td></tr>\n",
        {task.name, task.name, prose(task.title), badge(task.status), points(task)});
  }
  return table(markup("<th>Task</th><th>Result</th><th class='number'>Points</th>"), rows);
}

// The task's failure, those of any other tests, and the findings that none of them has told.
Html faults(const TaskResult& task, const Sources& sources) {
  Html html;
  std::set<std::string> told;
  const auto is_new = [&](const std::string& message) { return told.insert(message).second; };
  for (const TestResult& test : task.tests) {
    if (test.status != TestStatus::failed || !test.failure) continue;
    if (!is_new(test.failure->message)) continue;
    html += failure_card(*test.failure, sources,
                         markup("<p class='muted'>In the test “{}”</p>\n", {test_name(test)}));
    html += folded("What the test printed", preformatted(test.output));
  }
  if (task.failure && is_new(task.failure->message)) {
    html = failure_card(*task.failure, sources) += html;
  }
  for (const tool::Finding& finding : task.findings) {
    if (is_new(finding.message)) html += finding_card(finding, sources);
  }
  return html;
}

std::string limit_text(const BudgetResult& budget) {
  if (budget.min && budget.max) return fmt::format("{:g} to {:g}", *budget.min, *budget.max);
  return budget.min ? fmt::format("at least {:g}", *budget.min)
                    : fmt::format("at most {:g}", budget.max.value_or(0));
}

// With more digits where rounding would hide on which side of its limit the value lies.
std::string value_text(const BudgetResult& budget) {
  if (std::isinf(budget.value)) return "infinite";
  const std::string text = figure(budget.value);
  const bool looks_like_limit =
      (budget.min && text == figure(*budget.min)) || (budget.max && text == figure(*budget.max));
  return looks_like_limit ? fmt::format("{:.8g}", budget.value) : text;
}

Html missed_budget_card(const BudgetResult& budget, double points, const Sources& sources) {
  tool::Failure failure{"budget", tool::describe(budget)};
  if (budget.costliest) {
    failure.locations = {*budget.costliest};
    if (failure.locations[0].note.empty()) failure.locations[0].note = "this line costs most";
  }
  failure.advice = budget.advice;
  failure.read = budget.read;
  const std::string price = budget.required ? "the whole task" : tool::points_phrase(points);
  return failure_card(failure, sources,
                      markup("<p class='muted'>Measured on “{}”. Missing it costs {}.</p>\n",
                             {budget.section, price}));
}

Html budgets(const TaskResult& task, const Sources& sources) {
  Html rows, cards;
  for (const BudgetResult& budget : task.budgets) {
    const double points = task.scaled(budget.points);
    rows += markup(
        "<tr><td>{}</td><td class='number'>{}</td><td>{}</td><td>{}</td>"
        "<td class='number'>{}</td></tr>\n",
        {prose(budget.name), value_text(budget), limit_text(budget),
         budget.met ? badge("good", "met") : badge("bad", "missed"),
         budget.required ? "required" : out_of(budget.met ? points : 0, points)});
    if (!budget.met) cards += missed_budget_card(budget, points, sources);
  }
  return table(markup("<th>Budget</th><th class='number'>Yours</th><th>Limit</th><th>Result</th>"
                      "<th class='number'>Points</th>"),
               rows) += cards;
}

Html tests(const TaskResult& task) {
  Html rows;
  std::size_t passed = 0;
  for (const TestResult& test : task.tests) {
    passed += test.status == TestStatus::passed;
    rows += markup("<tr><td>{}</td><td>{}</td></tr>\n", {test_name(test), badge(test.status)});
  }
  return folded(fmt::format("Tests: {} of {} passed", passed, task.tests.size()),
                table(markup("<th>Test</th><th>Result</th>"), rows));
}

// Open for a task that is over budget, since the reason is in here.
Html costs(const TaskResult& task, const Sources& sources) {
  if (task.sections.empty()) return folded("Source", Listing(sources).whole());
  const bool open = task.status == TaskStatus::over_budget;
  std::vector<Profile> profiles;
  Html listings;
  for (const tool::Section& section : task.sections) {
    Profile& profile = profiles.emplace_back(Profile{"“" + section.name + "”"});
    profile.add(section.counters, section.lines);
    Listing listing(sources);
    add_costs(listing, profile);
    listings +=
        folded("Cost per line on " + profile.name,
               markup("{}{}{}", {cost_key(), listing.whole(), counter_list(profile.counters)}),
               open && profiles.size() == 1);
  }
  return folded("Worst memory accesses", worst_accesses(profiles, sources), open) += listings;
}

Html task_section(const TaskResult& task) {
  const Sources sources = {task.source};
  return markup(
      "<h2 id='task-{}'><code>{}</code> {}</h2>\n<p class='verdict'>{} · {}</p>\n{}{}{}{}",
      {task.name, task.name, prose(task.title), badge(task.status), points(task),
       faults(task, sources), budgets(task, sources), tests(task), costs(task, sources)});
}

}  // namespace

Html table(const Html& head, const Html& rows) {
  if (rows.empty()) return {};
  return markup("<div class='scroll'><table>\n<tr>{}</tr>\n{}</table></div>\n", {head, rows});
}

Html task_reports(const std::vector<TaskResult>& tasks) {
  Html html = glossary();
  for (const TaskResult& task : tasks) html += task_section(task);
  return html += readings(html);
}

std::string check_page(const tool::CheckResult& check) {
  Html body = markup(
      "<h1>{}: {}</h1>\n<p class='verdict{}'>{} of {} points</p>\n"
      "<p class='muted'>Checked {}, with seed {}. Lab version {}.</p>\n{}{}",
      {check.lab, check.title, check.earned() == check.worth() ? " good" : "",
       tool::points_text(check.earned()), tool::points_text(check.worth()), check.where,
       std::to_string(check.seed), std::to_string(check.lab_version), score_table(check.tasks),
       task_reports(check.tasks)});
  return document(check.lab + " - gpulab check", body);
}

}  // namespace gpulab::reports
