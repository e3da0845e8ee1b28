#include "classroom/output/questions_page.hpp"

#include "base/text.hpp"
#include "classroom/import/roster.hpp"
#include "reports/html.hpp"

namespace gpulab::classroom {
using reports::Html;
using reports::markup;
using reports::prose;
namespace {

constexpr const char* questions_style = R"(<style>
.sheet h2 small, .key-of h3 small { font-weight: 400; color: var(--muted); }
.code { border: 1px solid var(--rule); border-radius: 6px; padding: .3rem 0; font-size: .85rem; }
.code .line { grid-template-columns: 2.6em minmax(0, 1fr); break-inside: avoid; }
.code .line > code { padding-left: 2em; text-indent: -2em; }
.sheet li, .key-of li { max-width: 48rem; margin: .4rem 0; break-inside: avoid; }
.key-of li p { margin: 0; }
@page { margin: 12mm; }
@media print {
  html { font-size: 9pt; }
  body { font-size: 1rem; line-height: 1.25; }
  main { max-width: none; padding: 0; }
  p, .sheet li, .key-of li { max-width: none; }
  .screen { display: none; }
  .sheet, .answers { break-before: page; }
  .sheet h2 { margin: 0; }
  .sheet h3, .sheet p, .sheet ol { margin: .4rem 0 .2rem; break-after: avoid; }
  .sheet ol { break-after: auto; }
  .sheet li { margin: 0; padding-bottom: 6mm; }
  .code { font-size: 8pt; line-height: 1.15; }
  .code.long { columns: 2; column-gap: 0; column-rule: 1px solid var(--rule); font-size: 7pt; }
  .key-of { break-inside: avoid; }
}
</style>
)";

Html code_listing(const Excerpt& code, bool in_columns) {
  Html rows;
  for (const auto& [number, line] : code) {
    rows += markup("<div class='line'><span class='n'>{}</span><code>{}</code></div>\n",
                   {std::to_string(number), line});
  }
  return markup("<div class='code{}'>\n{}</div>\n", {in_columns ? " long" : "", rows});
}

Html question_list(const QuestionSheet& sheet) {
  constexpr std::size_t lines_in_one_column = 36;
  std::size_t lines = 0;
  for (const TaskQuestions& task : sheet.tasks) lines += task.code.size();
  Html html;
  int number = 0;
  for (const TaskQuestions& task : sheet.tasks) {
    html += markup("<h3>{}</h3>\n{}",
                   {task.file, code_listing(task.code, lines > lines_in_one_column)});
    std::string setting;
    for (const Question& question : task.questions) {
      if (question.setting != setting) html += markup("<p>{}</p>\n", {prose(question.setting)});
      setting = question.setting;
      html += markup("<ol start='{}'><li>{}</li></ol>\n",
                     {std::to_string(++number), prose(question.text)});
    }
  }
  return html;
}

Html answer_list(const QuestionSheet& sheet) {
  Html items;
  for (const TaskQuestions& task : sheet.tasks) {
    for (const Question& question : task.questions) {
      items += markup("<li><p class='muted'>{}: {}</p><p>{}</p></li>\n",
                      {task.file, prose(question.text), prose(question.answer)});
    }
  }
  return markup("<ol>\n{}</ol>\n", {items});
}

/// Why a student has fewer questions than others, or nothing.
std::string shortfall(const std::optional<QuestionSheet>& sheet) {
  if (!sheet) return "this gpulab has not graded their work; grade the class again";
  if (!sheet->fault.empty()) return "the grader failed (--student tries again): " + sheet->fault;
  std::size_t count = 0;
  for (const TaskQuestions& task : sheet->tasks) count += task.questions.size();
  if (count == 0) return "none of their own kernels could be traced, or it does too little";
  return count < 3 ? "their code gives only " + tool::plural(count, "question") : "";
}

}  // namespace

std::string questions_page(const tool::Lab& lab, const std::vector<Grade>& grades,
                           const ResultsFolder& results) {
  Html links, lacking, sheets, answers;
  for (const Grade& grade : grades) {
    const std::optional<QuestionSheet> sheet = results.questions(grade.student.id);
    const std::string who = label_of(grade.student);
    if (const std::string why = shortfall(sheet); !why.empty())
      lacking += markup("<li>{}: {}</li>\n", {who, why});
    if (!sheet || sheet->tasks.empty()) continue;
    const std::string anchor = tool::percent_encoded(grade.student.id);
    links += markup("{}<a href='#q-{}'>{}</a>", {links.empty() ? "" : " · ", anchor, who});
    sheets += markup(
        "<section class='sheet' id='q-{}'>\n<h2>{} <small>{}</small> <small class='screen'>"
        "<a href='#a-{}'>answers</a></small></h2>\n"
        "<p class='muted'>This is your code, without comments. Take each load and store as "
        "written. A warp is 32 threads in a row, with x counting fastest. Count from 0. Unless a "
        "question says otherwise, an array starts where a sector does.</p>\n{}</section>\n",
        {anchor, who, lab.name, anchor, question_list(*sheet)});
    answers += markup(
        "<section class='key-of' id='a-{}'>\n<h3>{} <small class='screen'><a href='#q-{}'>"
        "questions</a></small></h3>\n{}</section>\n",
        {anchor, who, anchor, answer_list(*sheet)});
  }
  Html body = markup(questions_style);
  body += markup(
      "<h1>{}: questions on each student's code</h1>\n"
      "<p class='muted'>For staff only. In print, each student starts a new page, and the answers "
      "follow the last.</p>\n<p>Enter marks in <code>marks.csv</code>, with the item "
      "<code>questions</code>. Its points are added to the score, or taken off if they are "
      "negative.</p>\n<p class='screen'>{}</p>\n",
      {lab.name, links});
  if (!lacking.empty())
    body += reports::titled("Too few questions", markup("<ul>\n{}</ul>\n", {lacking}));
  body += sheets;
  if (!answers.empty())
    body += markup("<div class='answers'><h2>Answers, for staff only</h2>\n{}</div>\n", {answers});
  return reports::document(lab.name + " - questions", body);
}

}  // namespace gpulab::classroom
