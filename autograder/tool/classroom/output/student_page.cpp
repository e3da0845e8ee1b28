
#include "classroom/import/roster.hpp"
#include "classroom/output/pages.hpp"
#include "reports/page.hpp"

namespace gpulab::classroom {
using reports::Html;
using reports::markup;
namespace {

Html verdict_line(const Grade& grade) {
  if (const std::optional<double> score = grade.score()) {
    return markup("<p class='verdict{}'>{} of {} points</p>\n",
                  {*score >= grade.max_score ? " good" : "", points_text(*score),
                   points_text(grade.max_score)});
  }
  const char* reason =
      grade.status == Status::ambiguous        ? "it is not clear which files count"
      : grade.status == Status::refused        ? "what was handed in could not be opened"
      : grade.status == Status::awaiting_time  ? "it is not known when it was handed in"
      : grade.status == Status::awaiting_marks ? "staff have not marked all of it yet"
      : grade.status == Status::draft          ? "it is a draft, and was not submitted"
      : grade.status == Status::awaiting_speed ? "the work has not been timed yet"
                                               : "the grader failed";
  return markup("<p class='verdict warn'>No score yet: {}.</p>\n", {reason});
}

Html adjustment_table(const Grade& grade) {
  if (grade.adjustments.empty() || !grade.score()) return {};
  double tasks = 0;
  for (const TaskGrade& task : grade.tasks) tasks += task.score;
  const char* row = "<tr><td>{}</td><td class='number'>{}</td><td>{}</td></tr>\n";
  Html rows = markup(row, {"The tasks, as the tests scored them", points_text(tasks), ""});
  for (const Adjustment& each : grade.adjustments) {
    rows += markup(row, {reports::prose(each.what),
                         (rounded(each.points) > 0 ? "+" : "") + points_text(each.points),
                         reports::prose(each.reason)});
  }
  return reports::table(markup("<th>Part</th><th class='number'>Points</th><th>Reason</th>"), rows);
}

Html task_table(const Grade& grade, const std::map<std::string, std::string>& files) {
  Html rows;
  for (const TaskGrade& task : grade.tasks) {
    const double score = grade.score_of(task);
    rows += markup(
        "<tr><td><a href='#task-{}'><code>{}</code></a></td><td>{}</td><td>{}</td>"
        "<td class='number'>{} / {}</td></tr>\n",
        {task.task, task.task, files.contains(task.task) ? files.at(task.task) : "none",
         score == task.score ? task.verdict : "set by staff", points_text(score),
         points_text(task.max_score)});
  }
  return reports::table(
      markup("<th>Task</th><th>File graded</th><th>Result</th><th class='number'>Points</th>"),
      rows);
}

}  // namespace

std::string student_details(const GradeResult& marked) {
  const auto& [grade, check, for_staff] = marked;
  Html html;
  for (const std::string& note : grade.notes) html += markup("<p>{}</p>\n", {reports::prose(note)});
  if (check.tasks.empty()) return html.code();
  html += markup(
      "<p class='muted'>Graded {}. Lab version {}. What follows is what the tests found, in the "
      "lab's own points.</p>\n{}",
      {check.where, std::to_string(check.lab_version), reports::task_reports(check.tasks)});
  return html.code();
}

std::string student_page(const tool::Lab& lab, const Grade& grade,
                         const std::map<std::string, std::string>& files,
                         const std::string& details) {
  return reports::document(
      lab.name + " - feedback",
      markup("<h1>{}: {}</h1>\n<p class='muted'>{}</p>\n{}{}{}{}",
             {lab.name, lab.title, label_of(grade.student), verdict_line(grade),
              task_table(grade, files), adjustment_table(grade), Html::stored(details)}));
}

}  // namespace gpulab::classroom
