#include "classroom/marks/term_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/results_folder.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

std::vector<Grade> stored_verdicts(const TermLab& entry, const ResultsFolder& results,
                                   const ClassState& state) {
  const std::string shown = display_path(entry.results);
  if (!state.unfinished.empty() || state.members.empty()) {
    throw Error(fmt::format("the last `grade` in {} did not finish. Run it again.", shown));
  }
  std::vector<Grade> verdicts;
  for (const Member& member : state.members) {
    verdicts.push_back(results.verdict(member.student.id));
    if (follows_policy(verdicts.back(), entry.policy)) continue;
    throw Error(fmt::format(
        "in {}, {} was graded with other points or tests than the course file gives. Run `grade` "
        "again with --course.",
        shown, label_of(member.student)));
  }
  return verdicts;
}

/// `what` is how the course file came to name them.
Rows rows_called(const std::string& id, const std::string& what, const Roster& roster,
                 const ClassState& state, const MemberIndex& index) {
  const std::optional<std::size_t> member = index.find(id);
  Rows rows =
      member ? rows_of(state.members[*member], roster, state.platform) : roster.rows_for(id);
  if (member || rows.size() == 1) return rows;
  throw Error(fmt::format("{} is for `{}`, which is {} on the roster", what, id,
                          rows.empty() ? "nobody's id" : "the id of several"));
}

}  // namespace

std::set<std::size_t> rows_left_out(const Roster& roster,
                                    const std::vector<std::string>& withdrawn) {
  std::set<std::size_t> left_out;
  for (const std::string& id : withdrawn) {
    if (const Rows rows = roster.rows_for(id); rows.size() == 1) left_out.insert(rows[0]);
  }
  for (const std::size_t row : roster.students()) {
    if (roster.is_test_student(row)) left_out.insert(row);
  }
  return left_out;
}

std::vector<std::size_t> slip_day_order(const Term& term) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < term.labs.size(); ++i) {
    if (term.labs[i].policy.uses_slip_days) order.push_back(i);
  }
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return term.labs[i].policy.deadline->due; });
  return order;
}

void spend_slip_days(SlipDays& slip_days, const TermLab& entry, const ClassState& state,
                     const Settled& settled) {
  const Roster& roster = slip_days.roster();
  const std::string& lab = entry.lab.name;
  std::set<std::size_t> absent(roster.students().begin(), roster.students().end());
  for (const std::string& id : entry.policy.excused) {
    for (const std::size_t row : roster.rows_for(id)) absent.erase(row);
  }
  bool has_unowned = !state.strays.empty() || !state.unknown_partners.empty();
  for (std::size_t i = 0; i < settled.members.size(); ++i) {
    const Grade& grade = settled.grades[i];
    const Rows rows = rows_of(settled.members[i], roster, state.platform);
    has_unowned |= rows.empty() && !contains(entry.policy.withdrawn, grade.student.id);
    for (const std::size_t row : rows) {
      if (absent.erase(row) == 0) continue;
      if (grade.score()) slip_days.spend(row, grade.slip_days);
      if (!grade.score())
        slip_days.spend_up_to(row, grade.slip_days, "they have no score for " + lab);
    }
  }
  if (!has_unowned) return;
  for (const std::size_t row : absent) {
    slip_days.spend_up_to(row, entry.policy.deadline->policy.max_slip_days,
                          lab + " has work with no known owner, which could be theirs");
  }
}

LabMarks read_lab_marks(const TermLab& entry, const Roster& roster,
                        const std::set<std::size_t>& left_out, SlipDays* slip_days) {
  const std::vector<std::string>& withdrawn = entry.policy.withdrawn;
  const std::string& lab = entry.lab.name;
  if (!fs::exists(entry.results / "run.json")) {
    throw Error(
        fmt::format("{0} holds no grades for {1}. Run `grade` with `--out {0}`, or take the lab "
                    "out of the course file.",
                    display_path(entry.results), lab));
  }
  const ResultsFolder results(entry.results, entry.lab);
  ClassState state = results.state();
  const std::vector<Grade> verdicts = stored_verdicts(entry, results, state);
  for (Member& member : state.members) identify(member, roster, state.platform);
  const Settled settled =
      ScoreAdjustments(entry.lab, entry.policy, results.path(), &roster, slip_days)
          .settle(state, verdicts, state);
  const MemberIndex index(state.members);

  LabMarks marks{settled.max_score};
  for (const std::string& id : entry.policy.excused) {
    const Rows rows = rows_called(id, "an excusal from " + lab, roster, state, index);
    marks.excused.insert(marks.excused.end(), rows.begin(), rows.end());
  }
  if (entry.policy.deadline) {
    for (const Extension& each : entry.policy.deadline->extensions) {
      if (contains(withdrawn, each.student)) continue;
      rows_called(each.student, each.origin + ": the extension", roster, state, index);
    }
  }
  const auto obstruct = [&](const std::string& why) {
    marks.obstacles.push_back(lab + ": " + why);
  };
  for (const std::string& row : settled.unplaced_marks) obstruct(row + " has no work here");
  if (!settled.uncounted.empty()) {
    obstruct("its written work has no marks. Fill in marks.csv, or set `written = false`.");
  }
  for (const std::string& stray : state.strays) marks.unmatched.push_back(lab + ": " + stray);
  for (const std::string& line : state.unknown_partners)
    marks.unmatched.push_back(lab + ": " + line);

  std::set<std::string> gone;
  for (const std::string& id : withdrawn) {
    if (const auto member = index.find(id)) gone.insert(state.members[*member].student.id);
  }
  for (std::size_t i = 0; i < settled.members.size(); ++i) {
    const Member& member = settled.members[i];
    const Grade& grade = settled.grades[i];
    const std::string who = label_of(grade.student);
    if (gone.contains(member.student.id)) continue;
    Rows rows = rows_of(member, roster, state.platform);
    if (rows.empty()) marks.unmatched.push_back(lab + ": " + who);
    const bool has_row = !rows.empty();
    std::erase_if(rows, [&](std::size_t row) {
      return std::ranges::count(marks.excused, row) > 0 || left_out.contains(row);
    });
    if (!grade.score()) {
      if (!rows.empty() || (!has_row && grade.status == Status::grader_fault)) {
        obstruct(fmt::format("{} has no score ({}){}", who, status_text(grade.status),
                             grade.awaited.empty() ? "" : ": " + grade.awaited));
      }
      continue;
    }
    const std::string score = points_text(*grade.score());
    const auto published = state.published.find(member.student.id);
    if (published == state.published.end() || published->second != score) {
      marks.outdated.push_back(fmt::format("{}: {} now has {}", lab, who, score));
    }
    for (const std::size_t row : rows) {
      if (!marks.scores.emplace(row, rounded(*grade.score())).second) {
        obstruct(fmt::format("{} has two pieces of work. --mapping can ignore one.",
                             label_of(roster.person(row).student)));
      }
    }
  }
  if (slip_days != nullptr) spend_slip_days(*slip_days, entry, state, settled);
  // In a folder of format 1, a late batch dropped all others. That must not make zeros of them.
  for (const Member& member : state.former) {
    if (member.work.empty()) continue;
    for (const std::size_t row : rows_of(member, roster, state.platform)) {
      if (!marks.scores.contains(row)) marks.former.push_back(row);
    }
  }
  return marks;
}

}  // namespace gpulab::classroom
