#include "classroom/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/intake.hpp"
#include "classroom/grade/kept_options.hpp"
#include "classroom/grade/upgrade.hpp"
#include "classroom/import/choice.hpp"
#include "classroom/marks/other_labs.hpp"
#include "classroom/output/class_report.hpp"
#include "classroom/slurm/slurm.hpp"
#include "sandbox/sandbox.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// A preview's results wait here, so that the regrade itself need not run them again.
constexpr const char* preview_folder = ".preview";

GraderOptions grader_options(const GradeOptions& options) {
  return {.jobs = options.jobs,
          .sandboxed = !options.no_sandbox,
          .gpu = options.device == "gpu",
          .slurm = options.slurm,
          .sbatch = join(split_lines(join(options.sbatch, "\n")), " ")};
}

std::optional<Platform> named_platform(const GradeOptions& options) {
  if (options.platform.empty()) return std::nullopt;
  return platform_called(options.platform);
}

void require_separate_output(const GradeOptions& options) {
  const auto normal = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  if (is_within(normal(options.out), normal(options.submissions))) {
    throw Error(
        "--out is inside the submissions folder, where it would look like a student's work. Name "
        "another folder.");
  }
  if (!options.gradebook.empty() &&
      normal(options.gradebook) == normal(options.out / "import.csv")) {
    throw Error(
        "--gradebook names the file that will be written. Give the one that you downloaded.");
  }
}

/// Notes the member's present verdict, which a regrade is about to replace.
void keep_mark(ClassState& state, const Grade& verdict, const Member& graded, const Lab& lab) {
  Kept kept{verdict.tasks, graded.work, graded.arrival};
  for (const Written& written : lab.written) {
    if (!contains(graded.written, written.file)) kept.unwritten.push_back(written.file);
  }
  const auto same_score = [](const TaskGrade& a, const TaskGrade& b) {
    return a.score == b.score && a.max_score == b.max_score;
  };
  const auto is_same = [&](const Kept& other) {
    return other.work == kept.work && std::ranges::equal(other.tasks, kept.tasks, same_score);
  };
  for (Member& member : state.members) {
    if (member.student.id == graded.student.id && std::ranges::none_of(member.kept, is_same)) {
      member.kept.push_back(kept);
    }
  }
}

class ClassRun {
 public:
  /// Reads all that the instructor gave, so that a slip in it shows before any grading.
  explicit ClassRun(const GradeOptions& given)
      : course_(current_course()),
        lab_(course_.find_lab(given.lab)),
        scratch_(fs::canonical(fs::temp_directory_path())) {
    require_separate_output(given);
    if (fs::exists(given.out / ".records")) {
      before_ = results_.emplace(given.out, lab_).state();
      if (before_.format == 1) upgrade_folder(*results_, lab_, before_);
    }
    if (given.preview && !fs::exists(given.out / "run.json")) {
      throw Error(fmt::format("--preview compares with the grades in {}, but there are none",
                              display_path(given.out)));
    }
    options_ = with_kept_options(given, before_.options);
    read_course();
    if (!options_.mapping.empty()) rules_ = load_mapping(options_.mapping, lab_);
    if (options_.student.empty() || !is_own_work(options_.submissions, options_.student, lab_)) {
      read_class();
    }
    require_unrecorded_options(given);
    require_last_run_finished();
    if (!results_) results_.emplace(given.out, lab_);
  }

  int run() {
    ResultsFolder& results = *results_;
    const IntakeContext context{before_,
                                results,
                                policy_,
                                gradebook_ ? &*gradebook_ : nullptr,
                                roster_ ? &*roster_ : nullptr,
                                rules_,
                                results.relative(options_.submissions)};
    std::optional<OtherLabs> others;
    if (policy_.uses_slip_days)
      others.emplace(load_term(options_.course_file, course_), lab_.name, *roster_);
    const ScoreAdjustments adjustments(lab_, policy_, results.path(), nearest_roster(),
                                       others ? &others->slip_days() : nullptr);
    Intake intake =
        options_.student.empty() ? take_class(in_class_ids(), context) : take_one(context);

    std::optional<ResultsFolder> trial;
    if (options_.preview || fs::exists(results.path() / preview_folder)) {
      trial.emplace(results.path() / preview_folder, lab_);
    }
    const std::vector<Grade> verdicts = mark(intake, results, trial);
    Settled settled = adjustments.settle(intake.state, verdicts, before_);
    const std::vector<std::string> changes = score_changes(before_, settled.grades);
    if (options_.preview) return report_preview(settled, changes);

    ClassState& state = intake.state;
    record(settled, state);
    if (others) intake.remarks = joined(intake.remarks, others->later_changes(state, settled));
    const int status = report_class({lab_, state, settled, changes, intake.remarks, intake.carried,
                                     policy_.course_has_deadlines && !policy_.deadline},
                                    gradebook_, results);
    state.unfinished.clear();
    results.save(state);
    if (trial && options_.student.empty()) fs::remove_all(trial->path());
    return status;
  }

 private:
  const Roster* nearest_roster() const {
    return gradebook_ ? &gradebook_->roster() : roster_ ? &*roster_ : nullptr;
  }

  void read_course() {
    policy_ = load_policy(options_.course_file, course_, lab_);
    lab_ = only_tasks(lab_, policy_.points);
    if (policy_.course_has_deadlines && !policy_.has_entry) {
      throw Error(fmt::format(
          "{} has a late policy, but no [[lab]] entry for {}, so late work would cost nothing. Add "
          "one with `name = \"{}\"` and its `due`.",
          display_path(options_.course_file), lab_.name, lab_.short_name()));
    }
    if (!options_.gradebook.empty()) {
      options_.column = gradebook_.emplace(options_.gradebook, options_.column).grade_title();
    } else if (!options_.column.empty()) {
      throw Error("--column needs --gradebook");
    }
    if (!policy_.roster.empty()) roster_ = Roster::read(policy_.roster);
  }

  void read_class() {
    Background background{nearest_roster(), before_.strays, before_.mapped,
                          other_labs_files(course_, lab_)};
    for (const auto* list : {&before_.members, &before_.former}) {
      for (const Member& member : *list) {
        background.uploads.push_back(member.upload);
        background.uploads.insert(background.uploads.end(), member.tops.begin(), member.tops.end());
      }
    }
    export_ = read_export(options_.submissions, lab_, named_platform(options_), rules_,
                          scratch_.path() / "class", background);
    require_this_lab(export_, display_path(options_.submissions), lab_, background);
  }

  /// Its students are not in the class state yet, and would pass for having handed in nothing.
  void require_last_run_finished() const {
    if (before_.unfinished != whole_class || before_.unfinished_source.empty()) return;
    const fs::path source = (results_->path() / before_.unfinished_source).lexically_normal();
    if (!fs::exists(source) ||
        results_->relative(options_.submissions) == before_.unfinished_source)
      return;
    throw Error(
        fmt::format("the last `grade` here, of {}, did not finish. Run that one again first. If it "
                    "was the wrong export, move it away.",
                    display_path(source)));
  }

  /// Format 1 kept only the course file.
  void require_unrecorded_options(const GradeOptions& given) const {
    const auto require = [&](const char* option, const char* sign) {
      throw Error(
          fmt::format("an earlier gpulab wrote {0}, and did not record its options. {1}. "
                      "Give {2} once more, or else `{2} none`.",
                      display_path(given.out), sign, option));
    };
    if (before_.format == 1 && given.gradebook.empty() && has_filled_import(given.out, lab_.name)) {
      require("--gradebook", "Its import.csv came from a gradebook");
    }
    if (given.mapping.empty() && options_.mapping.empty() && seems_mapped(before_, export_)) {
      require("--mapping",
              "The students or their files are not the same, perhaps because it had a mapping");
    }
  }

  /// Whom a typed id means, under the id that the class's exports use.
  std::optional<Student> known_student(const std::string& typed) const {
    if (const auto known = MemberIndex(before_.members).find(typed))
      return before_.members[*known].student;
    const Rows rows = nearest_roster() ? nearest_roster()->rows_for(typed) : Rows();
    if (rows.size() != 1) return std::nullopt;
    const Student student = nearest_roster()->as_student(rows[0]);
    const Member* same = before_.find(student.id);
    return same != nullptr && same->team ? Student{typed, student.name} : student;
  }

  /// Folders may add to a class from a platform. Any other mix of ids could give one's mark to
  /// another.
  ClassExport in_class_ids() const {
    ClassExport batch = export_;
    if (batch.platform == before_.platform ||
        std::ranges::all_of(before_.members, &Member::replaced))
      return batch;
    for (Submission& work : batch.submissions) {
      const std::optional<Student> student = known_student(work.student.id);
      if (batch.platform != Platform::folders || !student) {
        throw Error(fmt::format(
            "the class in {} has ids from {}, and {} has ids from {}, such as `{}`. Name another "
            "--out, or add one student's work with --student.",
            display_path(options_.out), platform_name(before_.platform),
            display_path(options_.submissions), platform_name(batch.platform), work.student.id));
      }
      work.student = *student;
      work.by_itself = true;
      work.upload.clear();
    }
    batch.platform = before_.platform;
    return batch;
  }

  Student chosen_student() const {
    const std::string& typed = options_.student;
    const bool is_member = MemberIndex(before_.members).find(typed).has_value();
    for (const Submission& work : export_.submissions) {
      if (!is_member && bare_id(work.student.id) == bare_id(typed)) return work.student;
    }
    if (const std::optional<Student> student = known_student(typed)) return *student;
    if (nearest_roster() == nullptr) return {typed};
    throw Error(fmt::format("--student {}: that id does not match exactly one student in {}", typed,
                            nearest_roster()->sheet().file));
  }

  void keep_options(ClassState& state) const {
    state.options = options_to_keep(options_, *results_);
    if (export_.submissions.empty()) return;  // The mapping was not tried.
    state.mapped.clear();
    for (const MappingRule& rule : rules_) state.mapped.push_back(rule.path);
  }

  /// Notes what the next run must know of this one.
  void record(Settled& settled, ClassState& state) const {
    keep_options(state);
    state.format = ClassState().format;
    state.given_for = settled.given_for;
    state.ever_published = before_.ever_published;
    state.published.clear();
    std::map<std::string, Arrival> arrivals;
    for (std::size_t i = 0; i < settled.grades.size(); ++i) {
      Grade& grade = settled.grades[i];
      arrivals[grade.student.id] = settled.members[i].arrival;
      if (!grade.score()) continue;
      std::set<std::string>& scores = state.ever_published[grade.student.id];
      scores.insert(state.published[grade.student.id] = score_text(grade));
      grade.rescored = scores.size() > 1;
    }
    for (Member& member : state.members) member.arrival = arrivals.at(member.student.id);
  }

  /// Work that comes by itself ends every doubt, so one file must not stand in for all of it.
  void require_others_settled(const Member& member, const Submission& given) const {
    const bool is_held =
        !member.file_doubt.empty() && !before_.published.contains(member.student.id);
    for (const Task& task : lab_.tasks) {
      const bool in_doubt =
          is_held && (member.doubtful_tasks.empty() || member.doubtful_tasks.contains(task.name));
      if (given.files.contains(task.name) || !(in_doubt || member.draft)) continue;
      throw Error(fmt::format(
          "nothing was replaced, because one file does not settle `{}` for {}: {}\nSettle that "
          "first, or give all their work in a folder or an archive.",
          task.name, label_of(shown_student(member)),
          member.draft ? "the work is a draft in Moodle." : member.file_doubt));
    }
  }

  Intake take_one(const IntakeContext& context) {
    if (!before_.unfinished.empty() && before_.unfinished != options_.student) {
      throw Error("the last `grade` here did not finish. Run that one again first.");
    }
    if (options_.seed && options_.seed != context.results.seed().value_or(*options_.seed)) {
      throw Error("--student grades with the class's own seed. Leave out --seed.");
    }
    const Student student = chosen_student();
    for (const Member& other : before_.members) {
      const std::optional<Grade> verdict = context.results.last_verdict(other.student.id);
      if (!verdict || follows_policy(*verdict, policy_)) continue;
      throw Error(
          "the class was graded with other points or tests than these. Give the same --course, or "
          "grade them all again.");
    }
    const Member* known = before_.find(student.id);
    const std::string uploader =
        known && !known->partner_of.empty() ? known->partner_of : student.id;
    std::vector<std::string> ids;
    for (const Submission& submission : export_.submissions) ids.push_back(submission.student.id);
    if (contains(ids, student.id)) return take_student(export_, student.id, context);
    if (contains(ids, uploader)) return take_student(export_, uploader, context);
    // One student's folder inside another looks like a class of one.
    const bool is_wrapped =
        ids.size() == 1 && export_.platform == Platform::folders && before_.find(ids[0]) == nullptr;
    if (!ids.empty() && !is_wrapped) {
      throw Error(
          fmt::format("{} holds no work by `{}`", display_path(options_.submissions), student.id));
    }
    ClassExport own = read_own_work(options_.submissions, student, lab_, scratch_.path() / "own");
    if (is_one_file(options_.submissions) && known != nullptr &&
        context.results.has_submission(uploader)) {
      require_others_settled(*known, own.submissions[0]);
      add_other_files(own.submissions[0], context.results.submission(uploader), lab_);
    }
    Intake intake = take_student(own, student.id, context);
    if (known == nullptr) intake.remarks.push_back(label_of(student) + " is new to the class.");
    return intake;
  }

  /// Returns the grader's verdict for each of the class state's members.
  std::vector<Grade> mark(Intake& intake, ResultsFolder& results,
                          std::optional<ResultsFolder>& trial) {
    ResultsFolder& target = options_.preview ? *trial : results;
    const std::uint32_t seed = target.begin(options_.seed ? options_.seed : results.seed(),
                                            !options_.no_sandbox, scratch_.path());
    ClassGrader grader({course_,
                        lab_,
                        options_.course_file,
                        policy_,
                        seed,
                        grader_options(options_),
                        {options_.submissions, options_.gradebook, options_.mapping, results.path(),
                         policy_.roster, policy_.times}},
                       scratch_.path());

    const std::vector<Submission>& submissions = intake.submissions;
    std::vector<Grade> grades(submissions.size());
    std::vector<std::size_t> pending, previewed;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      const Student& student = submissions[i].student;
      const std::string key = grader.key_for(submissions[i]);
      std::optional<Grade> known =
          options_.student.empty() ? results.find(student, key) : std::nullopt;
      if (!known && options_.keep_higher) keep_higher(student.id, intake.state, results);
      if (!known && trial && (known = trial->find(student, key))) previewed.push_back(i);
      if (known) grades[i] = *known;
      if (!known) pending.push_back(i);
    }
    fmt::print(stderr, "gpulab: {} ({}): {} to grade, {} unchanged{}\n",
               plural(grades.size(), "student"), platform_name(intake.state.platform),
               pending.size(), grades.size() - pending.size() - previewed.size(),
               previewed.empty() ? "" : fmt::format(", {} from the preview", previewed.size()));
    if (!options_.preview) {
      ClassState begun = before_;
      begun.unfinished = options_.student.empty() ? whole_class : options_.student;
      begun.unfinished_source = results.relative(options_.submissions);
      keep_options(begun);
      results.save(begun);
      for (const Submission& each : submissions) {
        if (each.partner_of.empty()) results.store_submission(each);
      }
      for (const std::size_t i : previewed) results.adopt(trial->path(), submissions[i].student);
    }
    grader.mark(submissions, pending, target, grades);

    std::vector<Grade> verdicts;
    for (const Member& member : intake.state.members) {
      const auto fresh = std::ranges::find_if(
          grades, [&](const Grade& grade) { return grade.student.id == member.student.id; });
      verdicts.push_back(fresh == grades.end() ? results.verdict(member.student.id) : *fresh);
    }
    return verdicts;
  }

  /// In both class states, so that a run that is killed has already saved it.
  void keep_higher(const std::string& id, ClassState& after, const ResultsFolder& results) {
    const std::optional<Grade> verdict = results.last_verdict(id);
    if (before_.find(id) == nullptr || before_.find(id)->draft || !verdict || !verdict->score())
      return;
    const Member graded = *before_.find(id);
    keep_mark(before_, *verdict, graded, lab_);
    keep_mark(after, *verdict, graded, lab_);
  }

  int report_preview(const Settled& settled, const std::vector<std::string>& changes) const {
    fmt::print("{}: {} of {} would change\n", lab_.name, changes.size(),
               plural(settled.grades.size(), "score"));
    for (const std::string& change : changes) fmt::print("  {}\n", change);
    fmt::print("Nothing was changed. To apply this, run the command without --preview.\n");
    const auto is_fault = [](const Grade& grade) { return grade.status == Status::grader_fault; };
    return std::ranges::any_of(settled.grades, is_fault) ? 2 : 0;
  }

  GradeOptions options_;
  Course course_;
  Lab lab_;
  LabPolicy policy_;
  TemporaryFolder scratch_;
  std::optional<Gradebook> gradebook_;
  std::optional<Roster> roster_;
  std::vector<MappingRule> rules_;
  std::optional<ResultsFolder> results_;  ///< A new one is made only once all input has been read.
  ClassExport export_;                    ///< Empty if SUBMISSIONS is one student's own work.
  ClassState before_;
};

}  // namespace

int grade_command(const GradeOptions& options) {
  if (options.slurm) slurm::require_usable(grader_options(options).sbatch);
  try {
    return ClassRun(options).run();
  } catch (const Interrupted& stop) {
    fmt::print(stderr, "gpulab: stopped. Run the same command to continue.\n");
    return 128 + stop.signal;
  } catch (const Error& error) {
    if (!is_full_disk(error.what())) throw;
    throw Error(
        fmt::format("{}\nThe disk is full. Make room, or set TMPDIR or --out to another, and run "
                    "the command again: finished students are kept.",
                    error.what()));
  }
}

}  // namespace gpulab::classroom
