#include "classroom/class_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/bundles.hpp"
#include "grading/files.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace {

std::vector<std::string> with_status(const std::vector<Grade>& grades, Status status) {
  std::vector<std::string> items;
  for (const Grade& grade : grades) {
    if (grade.status != status) continue;
    const std::string reason = status == Status::grader_fault ? grade.fault
                               : !grade.awaited.empty()       ? grade.awaited
                                                              : join(grade.notes, " ");
    items.push_back(fmt::format("{}: {}", grade.student.id, reason));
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
        items.push_back(fmt::format("{}: {}", grade.student.id, note));
      }
    }
  }
  return items;
}

std::vector<std::string> shared_work(const Ledger& ledger) {
  std::vector<std::string> items;
  for (const Member& member : ledger.members) {
    if (!member.partner_of.empty() && !member.work.empty())
      items.push_back(label_of(member.student) + ", from " + member.partner_of);
  }
  return items;
}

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

void write_import(const std::filesystem::path& folder, const std::optional<Import>& filled) {
  if (filled) {
    write_file(folder / "import.csv", filled->csv);
  } else {
    std::filesystem::remove(folder / "import.csv");
  }
}

std::vector<std::string> score_changes(const Ledger& before, const std::vector<Grade>& grades) {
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
  const auto& [lab, source, settled, changes, remarks] = outcome;
  const std::vector<Grade>& grades = settled.grades;
  const std::filesystem::path& out = results.path();
  for (const Grade& grade : grades) results.publish(grade);
  const std::vector<std::string> without_feedback =
      write_feedback_zip(out, source.platform, settled);
  write_similarity_folder(out, lab, source.members);
  if (!std::filesystem::exists(out / marks_file_name))
    write_file(out / marks_file_name, blank_marks(lab, source.members));

  const std::optional<Import> filled = gradebook ? gradebook->fill(grades, source.platform)
                                                 : fresh_import(grades, source.platform, lab.name);
  const Import import_file = filled.value_or(Import{});
  const std::vector<std::string> faults = with_status(grades, Status::grader_fault);
  const std::vector<Notice> unfinished = {
      {"No score until the work is timed", with_status(grades, Status::awaiting_speed)},
      {"No score until the course file's `times` says when it came",
       with_status(grades, Status::awaiting_time)},
      {"No score until marks.csv has the written work's",
       with_status(grades, Status::awaiting_marks)},
      {"Not graded, because it is no known student's; --mapping can say whose", source.strays},
      {"Not shared with a partner; --mapping can say whose it is", source.unknown_partners},
      {"Not in import.csv, for want of a row; --mapping can give the id", import_file.unmatched},
      {"Marks for someone who has no work here", settled.unplaced_marks}};
  std::vector<Notice> notices = {
      {"No score, because the grader failed; a rerun tries again", faults},
      {"No score until --mapping says which file counts", with_status(grades, Status::ambiguous)},
      {"No score, because the work was refused", with_status(grades, Status::refused)}};
  notices.insert(notices.end(), unfinished.begin(), unfinished.end());
  notices.insert(
      notices.end(),
      {{"Changed since the last run", changes},
       {"To look into", remarks},
       {"Authors in conflict", source.partner_conflicts},
       {"Scored without a file; --mapping can name it", with_status(grades, Status::missing_files)},
       {"Scored without something that was refused",
        notes_with(grades, "` was refused: ", Status::graded)},
       {"Packed from another lab or version", notes_with(grades, "This was packed ")},
       {"Authors that could not be read", notes_with(grades, "No partner shares")},
       {"Given a partner's work", shared_work(source)},
       {"Written work, which counts once marks.csv has a mark for it", settled.uncounted},
       {"Times and extensions for someone who has no work here", settled.unused},
       {"Not in feedback.zip, for want of an upload of their own to answer", without_feedback},
       {"In the gradebook, but handed in nothing", import_file.absent},
       {"Graded here before, but not in this export or in grades.csv",
        results.others(settled.members)}});
  std::erase_if(notices, [](const Notice& notice) { return notice.items.empty(); });

  write_file(out / "grades.csv", grades_csv(grades));
  write_import(out, filled);
  write_file(out / "class.html", class_page(lab, grades, notices));

  const auto scored = std::count_if(grades.begin(), grades.end(),
                                    [](const Grade& grade) { return grade.score().has_value(); });
  fmt::print("{}: {} of {} scored\n", lab.name, scored, plural(grades.size(), "student"));
  print_notices(notices, "class.html");
  fmt::print("\n");
  for (const std::string& remark : import_file.remarks) fmt::print("{}\n", remark);
  if (!filled &&
      (source.platform == Platform::moodle || source.platform == Platform::brightspace)) {
    fmt::print("For a file to import, download the gradebook or worksheet and give --gradebook.\n");
  }
  fmt::print("Wrote grades.csv, {}class.html, feedback.zip and a folder for each student to {}\n",
             filled ? "import.csv, " : "", display_path(out));
  if (!faults.empty()) return 2;
  const auto is_done = [](const Notice& notice) { return notice.items.empty(); };
  return std::all_of(unfinished.begin(), unfinished.end(), is_done) ? 0 : 1;
}

}  // namespace gpulab::classroom
