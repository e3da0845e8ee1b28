#include "classroom/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "classroom/marks/final_mark.hpp"
#include "classroom/marks/outside_marks.hpp"
#include "classroom/output/class_report.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

bool has_row(const Rows& rows, std::size_t row) {
  return std::ranges::find(rows, row) != rows.end();
}

/// A lab, or marks from outside.
struct Part {
  std::string name;
  double weight = 1;
  bool is_lab = true, droppable = true;
  LabMarks marks = {};
};

class FinalGrades {
 public:
  explicit FinalGrades(const GradebookOptions& options)
      : options_(options),
        term_(load_term(options.course_file, current_course())),
        roster_(read_roster()),
        left_out_(rows_left_out(roster_, term_.labs.front().policy.withdrawn)),
        slip_days_(term_.slip_days, roster_) {
    if (!options.gradebook.empty()) gradebook_.emplace(options.gradebook, options.column);
    if (!gradebook_ && !options.column.empty()) throw Error("--column needs --gradebook");
    require_own_folder();
    std::vector<std::string> obstacles;
    read_parts();
    bool needs_grading = false;
    for (const Part& part : parts_) {
      const LabMarks& marks = part.marks;
      needs_grading |= part.is_lab && !marks.obstacles.empty();
      obstacles.insert(obstacles.end(), marks.obstacles.begin(), marks.obstacles.end());
      unmatched_.insert(unmatched_.end(), marks.unmatched.begin(), marks.unmatched.end());
      outdated_.insert(outdated_.end(), marks.outdated.begin(), marks.outdated.end());
    }
    if (obstacles.empty()) return;
    throw Error(fmt::format("no final marks were written, because of this:\n  {}{}",
                            join(obstacles, "\n  "),
                            needs_grading ? "\nRun `grade` again once the cause is fixed, give a "
                                            "`total` in the lab's marks.csv, or excuse the student."
                                          : ""));
  }

  int write() {
    Cells header = {"student", "name"};
    for (const Part& part : parts_) {
      header.push_back(fmt::format("{} (of {})", part.name, points_text(part.marks.max_score)));
    }
    if (term_.slip_days > 0)
      header.push_back(fmt::format("slip days used (of {})", term_.slip_days));
    header.insert(header.end(), {"dropped", "final", "status"});
    std::string csv = csv_line(header);
    for (const std::size_t row : roster_.students()) {
      if (!left_out_.contains(row)) csv += csv_line(add_student(row));
    }
    if (grades_.empty()) throw Error("every student on the roster has withdrawn");
    const std::optional<Import> filled = import_file();
    make_private_folder(options_.out);
    write_file(options_.out / "final.csv", csv);
    write_import(options_.out, filled);

    const Import imported = filled.value_or(Import{});
    const auto marked = std::ranges::count_if(
        grades_, [](const Grade& grade) { return grade.score().has_value(); });
    fmt::print("{}: {} of {} have a final mark\n", plural(term_.labs.size(), "lab"), marked,
               plural(grades_.size(), "student"));
    print_notices(
        {{"Work of nobody on the roster; fix that, or use `withdrawn` or --mapping", unmatched_},
         {"No final mark, because work that may be theirs was not counted", withheld_},
         {"Not in import.csv, which has no row for them", imported.unmatched},
         {"Locked in Moodle, which will not import the mark", imported.locked},
         {"Above Moodle's maximum, so import.csv has the maximum", imported.capped},
         {"Handed in nothing, which counts as 0", absent_},
         {"Counted, but not yet in the lab's feedback; run `grade` again", outdated_}},
        "");
    fmt::print("\n");
    for (const std::string& remark : imported.remarks) fmt::print("{}\n", remark);
    if (!filled) fmt::print("For a file to import, download the gradebook and give --gradebook.\n");
    fmt::print("Wrote final.csv{} to {}\n", filled ? " and import.csv" : "",
               display_path(options_.out));
    return unmatched_.empty() && withheld_.empty() && imported.unmatched.empty() &&
                   imported.locked.empty()
               ? 0
               : 1;
  }

 private:
  void read_parts() {
    for (const TermLab& entry : term_.labs)
      parts_.push_back({entry.lab.name, entry.weight, true, entry.droppable});
    parallel_for(parts_.size(), [&](std::size_t i) {
      if (!term_.labs[i].policy.uses_slip_days)
        parts_[i].marks = read_lab_marks(term_.labs[i], roster_, left_out_);
    });
    for (const std::size_t i : slip_day_order(term_)) {
      parts_[i].marks = read_lab_marks(term_.labs[i], roster_, left_out_, &slip_days_);
    }
    for (const Outside& each : term_.outside) {
      parts_.push_back(
          {each.name, each.weight, false, false,
           read_outside_marks(each, roster_, left_out_, term_.labs.front().policy.withdrawn)});
    }
  }

  Roster read_roster() const {
    if (!term_.roster.empty()) return Roster::read(term_.roster);
    if (!options_.gradebook.empty()) return Gradebook(options_.gradebook, options_.column).roster();
    throw Error("say who is in the class: give `roster` in the course file, or --gradebook");
  }

  void require_own_folder() const {
    const fs::path& out = options_.out;
    if (fs::exists(out) && !fs::exists(out / "final.csv") &&
        (!fs::is_directory(out) || !fs::is_empty(out))) {
      throw Error(fmt::format("--out {}: it holds something else. Name a new or empty folder.",
                              display_path(out)));
    }
    if (!gradebook_ && has_filled_import(out, "Labs")) {
      throw Error(display_path(out / "import.csv") +
                  " came from a gradebook. Give --gradebook and "
                  "--column again, or remove that file to have a new column added.");
    }
    std::vector<fs::path> inputs = {options_.gradebook, term_.roster};
    for (const Outside& each : term_.outside) inputs.push_back(each.file);
    for (const fs::path& input : inputs) {
      for (const char* output : {"import.csv", "final.csv"}) {
        std::error_code missing;
        if (!fs::equivalent(input, out / output, missing)) continue;
        throw Error(display_path(input) +
                    " would be overwritten. Give the file that you downloaded.");
      }
    }
  }

  /// Returns the student's line of final.csv.
  Cells add_student(std::size_t row) {
    const Student student = roster_.person(row).student;
    Cells cells = {student.id, student.name};
    std::vector<LabShare> shares;
    std::vector<std::string> missing, doubtful;
    int labs_counted = 0;
    for (const Part& part : parts_) {
      const LabMarks& lab = part.marks;
      const bool excused = has_row(lab.excused, row);
      const bool has_score = lab.scores.contains(row);
      const double score = has_score ? lab.scores.at(row) : 0;
      shares.push_back({score / lab.max_score, part.weight, excused, part.droppable});
      labs_counted += part.is_lab && !excused ? 1 : 0;
      cells.push_back(excused ? "excused" : has_score ? points_text(score) : "missing");
      if (excused || has_score) continue;
      const std::string& name = part.name;
      if (has_row(lab.former, row)) {
        doubtful.push_back(name + " (graded once, but not in the last export)");
      } else {
        (lab.unmatched.empty() ? missing : doubtful).push_back(name);
      }
    }
    if (!missing.empty()) absent_.push_back(label_of(student) + ": " + join(missing));
    if (!doubtful.empty()) withheld_.push_back(label_of(student) + ": " + join(doubtful));

    if (term_.slip_days > 0)
      cells.push_back(std::to_string(term_.slip_days - slip_days_.left(row).most));

    const FinalMark mark = final_mark(shares, std::clamp(labs_counted - 1, 0, term_.drop_lowest));
    Grade grade{student, Status::ambiguous, 100};
    grade.rescored = is_rerun_;
    std::vector<std::string> dropped;
    if (mark.percent && doubtful.empty()) {
      grade.status = Status::graded;
      grade.tasks = {{"labs", rounded(*mark.percent, term_.decimals), 100}};
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (mark.dropped[i]) dropped.push_back(parts_[i].name);
      }
    }
    cells.insert(cells.end(), {join(dropped, " "), score_text(grade),
                               grade.score()  ? "final"
                               : mark.percent ? "withheld"
                                              : "excused"});
    grades_.push_back(grade);
    people_.push_back(roster_.person(row));
    return cells;
  }

  /// One row, or none if that is in doubt.
  Rows row_in(const Roster& target, const Person& person) const {
    const Rows by_key = target.rows_with_key(person.student.id);
    if (roster_.platform() == target.platform()) return by_key.size() == 1 ? by_key : Rows();
    Rows found = target.rows_for(person);
    if (target.platform() == Platform::moodle) {
      if (found.empty()) found = target.rows_named(person.student.name);
    } else if (roster_.platform() == Platform::folders && !by_key.empty()) {
      found = found.empty() || found == by_key ? by_key : Rows();
    }
    return found.size() == 1 ? found : Rows();
  }

  std::optional<Import> import_file() const {
    if (!gradebook_) return fresh_import(grades_, roster_.platform(), "Labs");
    const Roster& target = gradebook_->roster();
    std::vector<Rows> rows;
    for (const Person& person : people_) {
      rows.push_back(row_in(target, person));
    }
    return gradebook_->fill_rows(grades_, rows);
  }

  const GradebookOptions& options_;
  Term term_;
  Roster roster_;
  std::set<std::size_t> left_out_;
  SlipDays slip_days_;
  std::vector<Part> parts_;
  std::optional<Gradebook> gradebook_;
  bool is_rerun_ = fs::exists(options_.out / "import.csv");
  std::vector<Grade> grades_;  ///< Out of 100, for each of `people_`.
  std::vector<Person> people_;
  std::vector<std::string> unmatched_, outdated_, absent_, withheld_;
};

}  // namespace

int gradebook_command(const GradebookOptions& options) { return FinalGrades(options).write(); }

}  // namespace gpulab::classroom
