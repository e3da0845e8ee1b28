#include <fmt/format.h>

#include "classroom/pages.hpp"
#include "classroom/sheet.hpp"
#include "grading/error.hpp"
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
      : grade.status == Status::awaiting_marks ? "the written work is still to be marked"
      : grade.status == Status::awaiting_speed ? "the work is still to be timed"
                                               : "the grader failed";
  return markup("<p class='verdict warn'>No score yet: {}.</p>\n", {reason});
}

Html adjustment_table(const Grade& grade) {
  if (grade.adjustments.empty() || !grade.score()) return {};
  double tasks = 0;
  for (const TaskGrade& task : grade.tasks) tasks += task.score;
  const char* row = "<tr><td>{}</td><td class='number'>{}</td><td>{}</td></tr>\n";
  Html rows = markup(row, {"The tasks, as graded below", points_text(tasks), ""});
  for (const auto& [what, points, reason] : grade.adjustments) {
    rows +=
        markup(row, {reports::prose(what), (rounded(points) > 0 ? "+" : "") + points_text(points),
                     reports::prose(reason)});
  }
  return reports::table(markup("<th>Part</th><th class='number'>Points</th><th>Reason</th>"), rows);
}

Html handed_in_table(const Submission& submission, const Grade& grade) {
  Html rows;
  for (const TaskGrade& task : grade.tasks) {
    const auto file = submission.files.find(task.task);
    rows += markup("<tr><td><code>{}</code></td><td>{}</td><td class='number'>{} / {}</td></tr>\n",
                   {task.task, file == submission.files.end() ? "none" : file->second.path,
                    points_text(task.score), points_text(task.max_score)});
  }
  return reports::table(markup("<th>Task</th><th>File graded</th><th class='number'>Points</th>"),
                        rows);
}

}  // namespace

std::string with_settled_score(const std::string& page, const Grade& grade) {
  // Neither mark can come from a student's text, in which every < is escaped.
  const std::string end_mark = "<!-- settled -->\n";
  const std::size_t start = page.find("<p class='verdict");
  const std::size_t marked = page.find(end_mark, start);
  const std::size_t line_end = page.find('\n', start);
  if (line_end == page.npos) {
    throw grading::Error(fmt::format(
        "the feedback.html of {} is damaged. Remove it, and grade again.", grade.student.id));
  }
  return page.substr(0, start) + verdict_line(grade).code() + adjustment_table(grade).code() +
         end_mark + page.substr(marked == page.npos ? line_end + 1 : marked + end_mark.size());
}

std::string student_page(const Submission& submission, const Marked& marked) {
  const auto& [grade, check] = marked;
  const Student& student = grade.student;
  const bool is_named = !student.name.empty() && student.name != student.id;
  Html body = markup("<h1>{}: {}</h1>\n<p class='muted'>{}. Graded {}. Lab version {}.</p>\n{}",
                     {check.lab, check.title,
                      is_named ? fmt::format("{} ({})", student.name, student.id) : student.id,
                      check.where, std::to_string(check.lab_version), verdict_line(grade)});
  for (const std::string& note : grade.notes) body += markup("<p>{}</p>\n", {reports::prose(note)});

  bool reweighted = false;
  for (std::size_t i = 0; i < grade.tasks.size(); ++i) {
    reweighted |= grade.tasks[i].max_score != check.tasks[i].max_score;
  }
  if (reweighted) {
    body += handed_in_table(submission, grade);
    body +=
        markup("<p>This course weights the tasks as above. Below are the lab's own points.</p>\n");
  } else {
    body += reports::folded("The files that were graded", handed_in_table(submission, grade));
  }
  if (!check.tasks.empty()) body += reports::task_reports(check.tasks);
  return reports::document(check.lab + " - feedback", body);
}

}  // namespace gpulab::classroom
