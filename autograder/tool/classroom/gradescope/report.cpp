#include "classroom/gradescope/report.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/feedback.hpp"

namespace gpulab::classroom::gradescope {
using namespace tool;
namespace {

double to_cents(double points) { return std::round(100 * points) / 100; }

}  // namespace

double Report::score() const {
  double sum = 0;
  for (const TaskReport& task : tasks) sum += task.score;
  return to_cents(sum);
}

void Report::save(const fs::path& file) const {
  using Json = nlohmann::json;
  Json tests = Json::array();
  for (const TaskReport& task : tasks) {
    tests.push_back({{"name", task.name},
                     {"score", to_cents(task.score)},
                     {"max_score", task.max_score},
                     {"status", task.passed ? "passed" : "failed"},
                     {"output", task.output},
                     {"output_format", "text"}});
  }
  std::vector<std::string> output = notes;
  if (!std::ranges::all_of(tasks, &TaskReport::is_graded)) {
    output.emplace_back(
        "Some tasks were not graded, so this is not your score. Submit again, and if the same "
        "happens, tell the course's staff.");
  }
  // Unlike the default format, `text` shows a student's file names as they are, and not as HTML.
  const Json json = {
      {"format", 1},
      {"score", score()},
      {"output", join(output, "\n")},
      {"output_format", "text"},
      {"stdout_visibility", "hidden"},
      {"tests", tests},
      {"extra_data", {{"seed", seed ? Json(*seed) : Json()}, {"confinement", confinement}}}};
  write_file(file, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

TaskReport task_report(const GradeResult& marked, std::size_t task, const Course& course,
                       std::uint32_t seed) {
  CheckResult check = marked.check;
  check.seed = seed;
  check.tasks = {marked.check.tasks.at(task)};
  TaskResult& result = check.tasks.front();
  if (result.failure) result.failure->attachments.clear();  // Gradescope shows no files.
  const std::string text = cli::check_feedback(
      check, {.course_root = course.root,
              .rerun = "./gpulab check " + check.lab.substr(0, check.lab.find('-'))});

  // Its first line has the lab's own points, which the course may have changed.
  const TaskGrade& grade = marked.grade.tasks.at(task);
  return {.name = result.name + ": " + result.title,
          .score = grade.score,
          .max_score = grade.max_score,
          .passed = result.status == TaskStatus::passed,
          .output = text.substr(text.find('\n') + 1),
          .is_graded = true};
}

}  // namespace gpulab::classroom::gradescope
