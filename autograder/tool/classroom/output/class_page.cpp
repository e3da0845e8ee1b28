#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "classroom/grade/results_folder.hpp"
#include "classroom/import/sheet.hpp"
#include "classroom/output/class_report.hpp"
#include "classroom/output/pages.hpp"
#include "reports/page.hpp"

namespace gpulab::classroom {
using reports::Html;
using reports::markup;
namespace {

Html bar(std::size_t count, std::size_t most) {
  return markup("<td class='number'>{}</td><td><span class='bar' style='width:{}rem'></span></td>",
                {std::to_string(count), fmt::format("{:.2f}", 12.0 * count / most)});
}

Html distribution(const std::vector<Grade>& grades) {
  std::vector<double> scores;
  for (const Grade& grade : grades) {
    if (grade.score()) scores.push_back(*grade.score());
  }
  if (scores.empty()) return {};
  std::ranges::sort(scores);
  const double most = grades.front().max_score;
  std::array<std::size_t, 11> counts{};  // Tenths, and full marks by themselves.
  for (const double score : scores) ++counts.at(std::min<int>(10 * score / most + 1e-9, 10));
  Html rows;
  for (int tenth = 10; tenth >= 0; --tenth) {
    std::string range = points_text(most * tenth / 10);
    if (tenth < 10) range += " to under " + points_text(most * (tenth + 1) / 10);
    rows += markup("<tr><td class='number'>{}</td>{}</tr>\n",
                   {range, bar(counts.at(tenth), *std::ranges::max_element(counts))});
  }
  const std::size_t size = scores.size();
  return markup(
      "<p>Mean {}, median {}, lowest {}, highest {}.</p>\n{}",
      {points_text(std::accumulate(scores.begin(), scores.end(), 0.0) / size),
       points_text((scores[size / 2] + scores[(size - 1) / 2]) / 2), points_text(scores.front()),
       points_text(scores.back()),
       reports::table(markup("<th class='number'>Points</th><th>Students</th><th></th>"), rows)});
}

/// Counts the students who have each fault in each task.
class Tally {
 public:
  void add(const std::string& task, const std::string& fault, const Student& student,
           const std::string& example = "") {
    ++faults_.try_emplace({task, fault}, Fault{task, fault, student, example}).first->second.count;
  }

  Html commonest(const char* title) const {
    constexpr std::size_t most_rows = 15;
    std::vector<Fault> faults;
    for (const auto& [key, fault] : faults_) faults.push_back(fault);
    std::ranges::stable_sort(faults, [](auto& a, auto& b) { return a.count > b.count; });
    faults.resize(std::min(faults.size(), most_rows));
    Html rows;
    for (const Fault& fault : faults) {
      rows += markup("<tr><td><code>{}</code></td><td>{}</td>{}<td>{} {}</td></tr>\n",
                     {fault.task, fault.name, bar(fault.count, faults.front().count),
                      feedback_link(fault.student), reports::prose(fault.example)});
    }
    return reports::table(
        markup("<th>Task</th><th>{}</th><th>Students</th><th></th><th>For example</th>", {title}),
        rows);
  }

 private:
  struct Fault {
    std::string task, name;
    Student student;
    std::string example;
    std::size_t count = 0;
  };
  std::map<std::pair<std::string, std::string>, Fault> faults_;
};

Html commonest_faults(const std::vector<Grade>& grades) {
  Tally failures, findings;
  for (const Grade& grade : grades) {
    for (const TaskGrade& task : grade.tasks) {
      const bool untried = task.verdict == "missing-file" || task.verdict == "not-started";
      if (!task.example.empty() && !(untried && task.max_score == 0)) {
        failures.add(task.task, task.verdict, grade.student, task.example);
      }
      for (const std::string& budget : task.missed_budgets) {
        failures.add(task.task, "budget: " + budget, grade.student);
      }
      for (const std::string& kind : task.findings) findings.add(task.task, kind, grade.student);
    }
  }
  return reports::titled("Commonest failures", failures.commonest("Failure")) +=
         reports::titled("Commonest findings", findings.commonest("Finding"));
}

Html notice_lists(const std::vector<Notice>& notices, bool need_action) {
  constexpr std::size_t most_unfolded = 20;
  Html html;
  for (const Notice& notice : notices) {
    Html items;
    for (const std::string& item : notice.items)
      items += markup("<li>{}</li>\n", {reports::prose(item)});
    const Html list = reports::folded(
        reports::prose(fmt::format("{} ({})", notice.title, notice.items.size())),
        markup("<ul>\n{}</ul>\n", {items}), need_action && notice.items.size() <= most_unfolded);
    html += need_action ? markup("<div class='card warning'>{}</div>\n", {list}) : list;
  }
  return html;
}

Html student_table(const tool::Lab& lab, const std::vector<Grade>& grades) {
  Html head = markup("<th>Student</th><th>Name</th><th class='number'>Score</th><th>Status</th>");
  for (const tool::Task& task : lab.tasks) head += markup("<th><code>{}</code></th>", {task.name});
  Html rows;
  for (const Grade& grade : grades) {
    Html cells;
    for (const TaskGrade& task : grade.tasks) {
      cells += markup("<td title='{}'>{} <span class='muted'>{}</span></td>",
                      {task.example, points_text(grade.score_of(task)),
                       grade.score_of(task) != task.score ? "set by staff"
                       : task.verdict == "passed"         ? ""
                                                          : task.verdict});
    }
    rows += markup(
        "<tr><td>{}</td><td>{}</td><td class='number'>{}</td><td class='{}'>{}</td>{}</tr>\n",
        {feedback_link(grade.student), grade.student.shown_name(), score_text(grade),
         grade.status == Status::graded ? "muted" : "bad", status_text(grade.status), cells});
  }
  return reports::table(head, rows);
}

}  // namespace

Html feedback_link(const Student& student) {
  const std::string address = tool::percent_encoded(folder_name(student.id));
  return markup("<a href='{}/feedback.html'>{}</a>", {address, student.id});
}

std::string class_page(const tool::Lab& lab, const std::vector<Grade>& grades,
                       const Notices& notices, const Html& matches) {
  const auto scored =
      std::ranges::count_if(grades, [](const Grade& grade) { return grade.score().has_value(); });
  Html body = markup(
      "<h1>{}: {}</h1>\n<p class='verdict'>{} of {} scored</p>\n"
      "<p class='muted'>For staff only: it names students and hidden tests.</p>\n",
      {lab.name, lab.title, std::to_string(scored), tool::plural(grades.size(), "student")});
  body +=
      reports::titled("Needs you", notices.to_do.empty() ? markup("<p class='good'>Nothing.</p>\n")
                                                         : notice_lists(notices.to_do, true));
  body += reports::titled("For your information", notice_lists(notices.to_know, false));
  body += reports::titled("Scores", distribution(grades));
  body += commonest_faults(grades);
  body += matches;
  body += reports::titled("Students", student_table(lab, grades));
  return reports::document(lab.name + " - class", body);
}

}  // namespace gpulab::classroom
