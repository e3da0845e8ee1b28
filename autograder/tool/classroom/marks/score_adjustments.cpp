#include "classroom/marks/score_adjustments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// The verdicts of a kept mark, at the points that the tasks have now. A task that did not count
/// then is left out if the work is new, since it would get the old work's time.
Grade with_kept_tasks(Grade grade, const Kept& kept, bool is_same_work) {
  std::erase_if(grade.tasks, [&](const TaskGrade& task) {
    const auto counted = [&](auto& old) { return old.task == task.task && old.max_score > 0; };
    return !is_same_work && std::ranges::none_of(kept.tasks, counted);
  });
  for (TaskGrade& task : grade.tasks) {
    for (const TaskGrade& old : kept.tasks) {
      if (old.task == task.task && old.max_score > 0) {
        task.score = task.max_score * old.score / old.max_score;
      }
    }
  }
  return grade;
}

void hold(Grade& grade, Status status, const std::string& why) {
  grade.status = status;
  grade.awaited = why;
}

}  // namespace

ScoreAdjustments::ScoreAdjustments(const Lab& lab, const LabPolicy& policy, const fs::path& results,
                                   const Roster* roster, const SlipDays* slip_days)
    : lab_(lab),
      policy_(policy),
      staff_{lab, policy, roster, load_marks(results / marks_file_name, lab, policy),
             load_times(policy)},
      slip_days_(slip_days),
      counts_written_(policy.written.value_or(std::ranges::any_of(
          staff_.marks, [](const Mark& mark) { return mark.kind == Mark::Kind::written; }))),
      max_score_(policy.max_score()) {
  for (const auto& written : lab.written) max_score_ += counts_written_ ? written.points : 0;
}

/// Only a roster can tell a student who handed in nothing from a mistyped id.
void ScoreAdjustments::add_marked_only(Settled& settled, Platform platform) const {
  const Roster* roster = staff_.roster;
  const auto is_total = [](const Mark& mark) { return mark.kind == Mark::Kind::total; };
  if (roster == nullptr || std::ranges::none_of(staff_.marks, is_total)) return;
  const MemberIndex index(settled.members);
  std::set<std::size_t> taken;
  for (const Member& member : settled.members) {
    for (const std::size_t row : rows_of(member, *roster, platform)) taken.insert(row);
  }
  for (const Mark& mark : staff_.marks) {
    const Rows rows = is_total(mark) ? roster->rows_for(mark.student) : Rows();
    if (rows.size() != 1 || index.find(mark.student) || !taken.insert(rows[0]).second) continue;
    Person person = roster->person(rows[0]);
    Student student = roster->as_student(rows[0]);
    if (index.find(student.id)) student.id = mark.student;  // A Moodle team has that number.
    person.ids.push_back(mark.student);
    if (platform != roster->platform()) person.student.id.clear();
    const auto before = [&](const Member& member) { return member.student.id < student.id; };
    const auto place = std::ranges::count_if(settled.members, before);
    settled.members.insert(settled.members.begin() + place, {student, {person}});
    settled.grades.insert(settled.grades.begin() + place, {student, Status::missing_files});
  }
}

void ScoreAdjustments::find_arrival(Member& member, Entries& entries) const {
  member.arrival.seconds.clear();
  if (entries.time != nullptr) {
    entries.time_doubt.clear();
  } else if (member.outdated != Outdated::neither) {
    entries.time_doubt =
        member.outdated == Outdated::worksheet
            ? "the work is new, but its time in the worksheet is not. Download the worksheet again."
            : "its time in the worksheet is new, but the work is not. Download the submissions "
              "again; if they are the same, give the time that counts in `times`.";
  }
  if (!entries.time_doubt.empty() || (entries.time == nullptr && member.time.empty())) return;
  try {
    const WrittenTime time = entries.time != nullptr
                                 ? read_time(entries.time->time, policy_.habits)
                                 : read_time(member.time, policy_.export_habits);
    for (const Moment moment : time.moments) {
      member.arrival.seconds.push_back(moment.time_since_epoch().count());
    }
  } catch (const Error& error) {
    entries.time_doubt = error.what();
  }
}

/// The later of the course file's deadline and Moodle's. `doubt` says why it may be later still.
Moment ScoreAdjustments::find_due(const Member& member, const Entries& entries,
                                  std::string& doubt) const {
  const Moment due = entries.extension != nullptr ? entries.extension->due : policy_.deadline->due;
  if (entries.extension == nullptr) doubt = entries.extension_doubt;
  std::set<Moment> granted;
  for (const std::string& text : member.extensions) {
    try {
      granted.insert(
          text.empty() ? due : std::max(due, last_second(read_time(text, policy_.export_habits))));
    } catch (const Error&) {
      if (entries.extension != nullptr) return due;
      doubt = fmt::format(
          "it is late, but Moodle extends it until `{}`. Add that to the course "
          "file as an [[extension]].",
          text);
      return due;
    }
  }
  if (granted.size() > 1 && entries.extension == nullptr) {
    doubt =
        "it is late for some of the team, but Moodle gives others an extension. Give the team "
        "an [[extension]] in the course file, or a `late` row in marks.csv.";
  }
  return granted.empty() ? due : *granted.begin();
}

void ScoreAdjustments::add_written(Grade& grade, const Member& member,
                                   const Entries& entries) const {
  for (const auto& written : lab_.written) {
    if (!counts_written_ || written.points == 0) continue;
    const std::string what = fmt::format("Written work: {} (of {})", written.name, written.points);
    if (const Mark* mark = entries.mark(Mark::Kind::written, written.name)) {
      grade.adjustments.push_back({what, mark->points, mark->reason});
    } else if (!contains(member.written, written.file)) {
      grade.adjustments.push_back({what, 0, fmt::format("`{}` was not handed in.", written.file)});
    } else {
      hold(grade, Status::awaiting_marks, fmt::format("`{}` has no mark.", written.name));
    }
  }
}

void ScoreAdjustments::add_lateness(Grade& grade, const Member& member, const Arrival& arrival,
                                    const Entries& entries) const {
  const double earned = *grade.score();
  if (const Mark* mark = entries.mark(Mark::Kind::late, "late")) {
    grade.adjustments.push_back({"Lateness", -std::min(mark->points, earned), mark->reason});
    return;
  }
  if (earned == 0) return;
  if (!policy_.deadline) {
    if (!policy_.course_has_deadlines || !arrival.marked_late) return;
    hold(grade, Status::awaiting_time,
         "Canvas marks it late, but the course file gives this lab no `due`.");
    return;
  }
  const Deadline& deadline = *policy_.deadline;
  std::string due_doubt;
  const Moment due = find_due(member, entries, due_doubt);
  std::vector<Penalty> penalties;
  const SlipBalance left = entries.slip_days.value_or(SlipBalance{});
  bool needs_balance = false;
  for (const std::int64_t seconds : arrival.seconds) {
    const auto penalty_with = [&](int slip_days) {
      return late_penalty(deadline, due, Moment(std::chrono::seconds(seconds)), earned, max_score_,
                          slip_days);
    };
    penalties.push_back(penalty_with(left.least));
    needs_balance |= penalty_with(left.most).slip_days != penalties.back().slip_days;
  }
  if (penalties.empty() && entries.time_doubt.empty() && arrival.on_canvas &&
      !arrival.marked_late && deadline.policy.trust_canvas) {
    return;
  }
  if (penalties.empty()) {
    hold(grade, Status::awaiting_time,
         !entries.time_doubt.empty() ? entries.time_doubt
         : arrival.marked_late       ? "Canvas marks it late, but gives no time."
                                     : "the export gives no time.");
  } else if (penalties.front().points != penalties.back().points ||
             penalties.front().slip_days != penalties.back().slip_days) {
    hold(grade, Status::awaiting_time, "the clocks showed its time twice, and it matters which.");
  } else if ((penalties.front().points > 0 || penalties.front().slip_days > 0) &&
             !due_doubt.empty()) {
    hold(grade, Status::awaiting_time, due_doubt);
  } else if (needs_balance) {
    hold(grade, Status::awaiting_time,
         "it is late, and it is not known how many slip days are left: " + left.doubt + ".");
  } else if (!penalties.front().reason.empty()) {
    grade.slip_days = penalties.front().slip_days;
    grade.adjustments.push_back({"Lateness", -penalties.front().points, penalties.front().reason});
  }
}

Grade ScoreAdjustments::adjusted(Grade grade, const Member& member, const Arrival& arrival,
                                 const Entries& entries) const {
  if (!grade.score()) return grade;
  for (const TaskGrade& task : grade.tasks) {
    if (const Mark* mark = entries.mark(Mark::Kind::task, task.task)) {
      grade.adjustments.push_back(
          {fmt::format("`{}` is set to {}", task.task, points_text(mark->points)),
           mark->points - task.score, mark->reason, task.task});
    }
  }
  add_written(grade, member, entries);
  if (grade.score()) add_lateness(grade, member, arrival, entries);
  return grade;
}

void ScoreAdjustments::note_slip_days(Grade& grade, const Member& member,
                                      const Entries& entries) const {
  const auto [least, most, doubt] = *entries.slip_days;
  if (!grade.score()) {
    // Work that only waits for a mark, and was on time, must not hold up later labs.
    Grade perfect{.student = {}, .tasks = {{"", max_score_}}};
    add_lateness(perfect, member, member.arrival, entries);
    grade.slip_days = perfect.score() ? perfect.slip_days : policy_.deadline->policy.max_slip_days;
    return;
  }
  grade.adjustments.push_back(
      {"Slip days", 0,
       fmt::format("This lab uses {}. After it, you have {}{} of the term's {} left.",
                   grade.slip_days == 0 ? "none" : std::to_string(grade.slip_days),
                   least < most ? "at most " : "", most - grade.slip_days, slip_days_->budget())});
}

Grade ScoreAdjustments::settle_one(const Grade& verdict, Member& member, Entries& entries) const {
  find_arrival(member, entries);
  Grade base = verdict;
  base.student.full_name = shown_student(member).full_name;
  base.max_score = max_score_;
  if (const Mark* total = entries.mark(Mark::Kind::total, "total")) {
    if (total->points > max_score_) {
      throw Error(fmt::format("{}: the lab is worth {} points while its written work has no marks",
                              total->origin, points_text(max_score_)));
    }
    base.status = Status::overridden;
    base.adjustments = {{"The total is set to " + points_text(total->points),
                         total->points - *base.score(), total->reason}};
    return base;
  }
  if (base.score() && !entries.mark_doubt.empty())
    hold(base, Status::awaiting_marks, entries.mark_doubt);
  const auto is_set = [&](const std::string& task) {
    return entries.mark(Mark::Kind::task, task) != nullptr;
  };
  if (base.score() && !member.file_doubt.empty() &&
      (member.doubtful_tasks.empty() || !std::ranges::all_of(member.doubtful_tasks, is_set))) {
    hold(base, Status::ambiguous, member.file_doubt);
  }
  if (base.score() && member.draft) {
    hold(base, Status::draft, fmt::format("it would earn {} points.", points_text(*base.score())));
  }
  Grade grade = adjusted(base, member, member.arrival, entries);
  if (!grade.score()) return grade;

  double highest = *grade.score();
  for (const Kept& kept : member.kept) {
    const bool is_same_work = kept.work == member.work;
    const Arrival& arrival = is_same_work ? member.arrival : kept.arrival;
    Member then = member;
    Entries its_entries = entries;
    for (const Written& written : lab_.written) {
      if (is_same_work || !contains(kept.unwritten, written.file)) continue;
      std::erase(then.written, written.file);
      its_entries.marks.erase({Mark::Kind::written, written.name});
    }
    const Grade earlier =
        adjusted(with_kept_tasks(base, kept, is_same_work), then, arrival, its_entries);
    if (earlier.score().value_or(0) <= highest + 1e-9) continue;
    highest = *earlier.score();
    grade.slip_days = earlier.slip_days;
  }
  if (highest > *grade.score() + 1e-9) {
    grade.adjustments.push_back(
        {"Regrade", highest - *grade.score(), "The earlier mark was higher, and is kept."});
  }
  if (const Mark* extra = entries.mark(Mark::Kind::extra, "extra")) {
    grade.adjustments.push_back({"Extra", std::max(extra->points, -highest), extra->reason});
  }
  if (const Mark* oral = entries.mark(Mark::Kind::extra, "questions")) {
    grade.adjustments.push_back(
        {"Questions on your code", std::max(oral->points, -*grade.score()), oral->reason});
  }
  return grade;
}

Settled ScoreAdjustments::settle(const ClassState& state, const std::vector<Grade>& verdicts,
                                 const ClassState& before) const {
  Settled settled{state.members, verdicts, max_score_};
  add_marked_only(settled, state.platform);
  const Placement placed = place_entries(staff_, settled.members, before, state.platform);
  settled.unplaced_marks = placed.unplaced_marks;
  settled.unused = placed.unused;
  settled.given_for = placed.given_for;
  std::set<std::optional<std::size_t>> excused;
  if (slip_days_ != nullptr) {
    const MemberIndex index(settled.members);
    for (const std::string& id : policy_.excused) excused.insert(index.find(id));
  }
  for (std::size_t i = 0; i < placed.entries.size(); ++i) {
    Member& member = settled.members[i];
    Entries entries = placed.entries[i];
    if (slip_days_ != nullptr) entries.slip_days = slip_days_->left(member, state.platform);
    settled.grades[i] = settle_one(settled.grades[i], member, entries);
    if (excused.contains(i)) {
      settled.grades[i].slip_days = 0;
    } else if (entries.slip_days) {
      note_slip_days(settled.grades[i], member, entries);
    }
  }
  for (const auto& written : lab_.written) {
    if (!counts_written_ && !policy_.written && written.points > 0) {
      settled.uncounted.push_back(
          fmt::format("`{}`, {} points: {}", written.name, written.points, trim(written.rubric)));
    }
  }
  return settled;
}

bool follows_policy(const Grade& verdict, const LabPolicy& policy) {
  const auto is_noted = [&](const Voided& voided) {
    return std::ranges::any_of(
        verdict.notes, [&](const std::string& note) { return note.starts_with(voided.subject()); });
  };
  const auto notes_voiding = [](const std::string& note) {
    return contains(note, "` does not count: ");
  };
  const auto has_its_points = [&](const TaskGrade& task) {
    return policy.points.contains(task.task) &&
           std::abs(task.max_score - policy.most_for(task.task)) < 1e-9;
  };
  return verdict.tasks.empty() ||
         (std::abs(verdict.max_score - policy.max_score()) < 1e-9 &&
          std::ranges::all_of(verdict.tasks, has_its_points) &&
          std::ranges::all_of(policy.voided, is_noted) &&
          std::ranges::count_if(verdict.notes, notes_voiding) == std::ssize(policy.voided));
}

std::string blank_marks(const Lab& lab, const std::vector<Member>& members) {
  std::string csv = csv_line({"student", "name", "item", "out_of", "points", "reason"});
  for (const auto& written : lab.written) {
    for (const Member& member : members) {
      if (written.points > 0 && member.partner_of.empty() &&
          contains(member.written, written.file)) {
        csv += csv_line({member.student.id, member.student.name, written.name,
                         points_text(written.points), "", ""});
      }
    }
  }
  return csv;
}

}  // namespace gpulab::classroom
