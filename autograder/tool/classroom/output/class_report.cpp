#include "classroom/output/class_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/output/bundles.hpp"
#include "classroom/output/matching_code.hpp"
#include "classroom/output/questions_page.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

std::vector<std::string> with_status(const std::vector<Grade>& grades, Status status) {
  std::vector<std::string> items;
  for (const Grade& grade : grades) {
    if (grade.status != status) continue;
    const std::string reason = status == Status::grader_fault ? grade.fault
                               : !grade.awaited.empty()       ? grade.awaited
                                                              : join(grade.notes, " ");
    items.push_back(fmt::format("{}: {}", label_of(grade.student), reason));
  }
  return items;
}

/// The notes that hold a phrase, of all students or of those with one status.
std::vector<std::string> notes_with(const std::vector<Grade>& grades, const char* phrase,
                                    std::optional<Status> status = {}) {
  std::vector<std::string> items;
  for (const Grade& grade : grades) {
    for (const std::string& note : grade.notes) {
      if (grade.status == status.value_or(grade.status) && contains(note, phrase)) {
        items.push_back(fmt::format("{}: {}", label_of(grade.student), note));
      }
    }
  }
  return items;
}

std::vector<std::string> shared_work(const ClassState& state) {
  std::vector<std::string> items;
  for (const Member& member : state.members) {
    if (!member.partner_of.empty() && !member.work.empty())
      items.push_back(label_of(shown_student(member)) + ", from " + member.partner_of);
  }
  return items;
}

std::vector<std::string> slip_days_used(const std::vector<Grade>& grades) {
  std::vector<std::string> items;
  for (const Grade& grade : grades) {
    if (grade.score() && grade.slip_days > 0)
      items.push_back(label_of(grade.student) + ": " + plural(grade.slip_days, "day"));
  }
  return items;
}

std::vector<std::string> lost_members(const ClassState& state) {
  std::vector<std::string> items;
  for (const Member& member : state.former) {
    if (!member.work.empty()) items.push_back(label_of(shown_student(member)));
  }
  return items;
}

/// What keeps a mark from its student, and so makes the exit status 1.
std::vector<Notice> unfinished_business(const ClassOutcome& outcome, const Import& import_file) {
  const std::vector<Grade>& grades = outcome.settled.grades;
  const ClassState& state = outcome.state;
  return {
      {"No score, because it is not clear which files count",
       with_status(grades, Status::ambiguous)},
      {"No score, because the work was refused; ask for it again, and grade it with --student",
       with_status(grades, Status::refused)},
      {"No score until the work is timed", with_status(grades, Status::awaiting_speed)},
      {"No score until it is known how late the work is",
       with_status(grades, Status::awaiting_time)},
      {"No score until you edit marks.csv", with_status(grades, Status::awaiting_marks)},
      {"No score for a draft; submit it in Moodle, or give a `total` in marks.csv",
       with_status(grades, Status::draft)},
      {"Not graded, because its owner is not known; --mapping can say whose it is", state.strays},
      {"Not shared with a partner", state.unknown_partners},
      {"Not in import.csv, which has no row for them; --mapping can give the id",
       import_file.unmatched},
      {"Locked in Moodle, which will not import the score", import_file.locked},
      {"Marks for someone who has no work here", outcome.settled.unplaced_marks}};
}

/// What may be a slip, by the student or by staff.
std::vector<Notice> things_to_check(const ClassOutcome& outcome) {
  const std::vector<Grade>& grades = outcome.settled.grades;
  return {
      {"Scored without a misnamed file; --mapping can say which task's it is",
       notes_with(grades, "No task has the name of ", Status::missing_files)},
      {"Scored without something that was refused",
       notes_with(grades, "` was refused: ", Status::graded)},
      {"Work for another lab", notes_with(grades, "This looks like work for ")},
      {"Packed from another lab", notes_with(grades, "This was packed for ")},
      {"Authors in conflict", outcome.state.partner_conflicts},
      {"Authors that could not be read", notes_with(grades, "No partner shares")},
      {"Graded here once, but now left out; grade their export again", lost_members(outcome.state)},
      {"Written work, which counts once marks.csv has a mark for it", outcome.settled.uncounted},
      {"To look into", outcome.remarks}};
}

bool has_items(const Notice& notice) { return !notice.items.empty(); }

}  // namespace

std::string score_text(const Grade& grade) {
  return grade.score() ? points_text(*grade.score()) : "";
}

void print_notices(const std::vector<Notice>& notices, const std::string& rest_at) {
  const std::size_t most_items = rest_at.empty() ? SIZE_MAX : 20;
  for (const Notice& notice : notices) {
    if (notice.items.empty()) continue;
    fmt::print("\n{} ({}):\n", notice.title, notice.items.size());
    for (std::size_t i = 0; i < std::min(notice.items.size(), most_items); ++i) {
      fmt::print("  {}\n", join(split_lines(notice.items[i]), "\n    "));
    }
    if (notice.items.size() > most_items) fmt::print("  ... {} lists the rest\n", rest_at);
  }
}

void write_import(const fs::path& folder, const std::optional<Import>& filled) {
  if (filled) {
    write_file(folder / "import.csv", filled->csv);
  } else {
    fs::remove(folder / "import.csv");
  }
}

std::vector<std::string> score_changes(const ClassState& before, const std::vector<Grade>& grades) {
  std::vector<std::string> changes;
  if (before.published.empty()) return changes;
  std::map<std::string, std::string> gone = before.published;
  for (const Grade& grade : grades) {
    const std::string old = gone[grade.student.id];
    gone.erase(grade.student.id);
    if (old == score_text(grade)) continue;
    changes.push_back(fmt::format("{}: {} -> {}", label_of(grade.student),
                                  old.empty() ? "none" : old,
                                  grade.score() ? score_text(grade) : status_text(grade.status)));
  }
  for (const auto& [id, old] : gone) changes.push_back(fmt::format("{}: {} -> none", id, old));
  return changes;
}

std::string grades_csv(const std::vector<Grade>& grades) {
  std::string csv = csv_line({"student", "name", "score", "max_score", "status"});
  for (const Grade& grade : grades) {
    csv += csv_line({grade.student.id, grade.student.name, score_text(grade),
                     points_text(grade.max_score), status_text(grade.status)});
  }
  return csv;
}

int report_class(const ClassOutcome& outcome, const std::optional<Gradebook>& gradebook,
                 const ResultsFolder& results) {
  const Lab& lab = outcome.lab;
  const ClassState& source = outcome.state;
  const Settled& settled = outcome.settled;
  const std::vector<Grade>& grades = settled.grades;
  const fs::path& out = results.path();
  for (const Grade& grade : grades) results.publish(grade);
  const std::vector<std::string> without_feedback =
      write_feedback_zip(out, source.platform, settled);
  write_similarity_folder(out, lab, source.members);
  if (!fs::exists(out / marks_file_name))
    write_file(out / marks_file_name, blank_marks(lab, source.members));

  const std::optional<Import> filled = gradebook ? gradebook->fill(grades, source.platform)
                                                 : fresh_import(grades, source.platform, lab.name);
  const Import import_file = filled.value_or(Import{});
  const std::vector<std::string> faults = with_status(grades, Status::grader_fault);
  const std::vector<Notice> unfinished = unfinished_business(outcome, import_file);
  Notices notices{
      {{"No score, because the grader failed; a rerun tries again", faults}},
      {{"Changed since the last run", outcome.changes},
       {"Scored without a task's file", with_status(grades, Status::missing_files)},
       {"Packed from another version of the lab", notes_with(grades, "This was packed with ")},
       {"Slip days used for this lab", slip_days_used(grades)},
       {"Given a partner's work", shared_work(source)},
       {"Not in this export, and kept from an earlier one", outcome.carried},
       {"Above Moodle's maximum, so import.csv has the maximum", import_file.capped},
       {"Times and extensions for someone who has no work here", settled.unused},
       {"Not in feedback.zip, since they have no upload of their own to answer", without_feedback},
       {"In the gradebook, but handed in nothing", import_file.absent},
       {"Folders from earlier runs, which no longer count", results.others(settled.members)}}};
  for (const auto& more : {unfinished, things_to_check(outcome)}) {
    notices.to_do.insert(notices.to_do.end(), more.begin(), more.end());
  }
  std::erase_if(notices.to_do, std::not_fn(has_items));
  std::erase_if(notices.to_know, std::not_fn(has_items));

  write_file(out / "grades.csv", grades_csv(grades));
  write_import(out, filled);
  write_file(out / "class.html",
             class_page(lab, grades, notices, matching_code(lab, settled, results)));
  if (has_questions(lab)) write_file(out / "questions.html", questions_page(lab, grades, results));

  const auto scored =
      std::ranges::count_if(grades, [](const Grade& grade) { return grade.score().has_value(); });
  fmt::print("{}: {} of {} scored\n", lab.name, scored, plural(grades.size(), "student"));
  if (!notices.to_do.empty()) fmt::print("\n== Needs you ==\n");
  print_notices(notices.to_do, "class.html");
  if (!notices.to_know.empty()) fmt::print("\n== For your information ==\n");
  print_notices(notices.to_know, "class.html");
  fmt::print("\n");
  if (outcome.lacks_deadline)
    fmt::print("The course file gives this lab no `due`, so no work is late.\n");
  for (const std::string& remark : import_file.remarks) fmt::print("{}\n", remark);
  if (!filled &&
      (source.platform == Platform::moodle || source.platform == Platform::brightspace)) {
    fmt::print("For a file to import, download the gradebook or worksheet and give --gradebook.\n");
  }
  fmt::print("Wrote grades.csv, {}class.html, {}feedback.zip and a folder for each student to {}\n",
             filled ? "import.csv, " : "", has_questions(lab) ? "questions.html, " : "",
             display_path(out));
  if (!faults.empty()) return 2;
  return std::ranges::any_of(unfinished, has_items) ? 1 : 0;
}

}  // namespace gpulab::classroom
