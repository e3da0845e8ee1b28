#include "classroom/settlement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grading/error.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;

/// What staff have entered for one member.
struct Settlement::Entries {
  std::map<std::pair<Mark::Kind, std::string>, const Mark*> marks;
  const GivenTime* time = nullptr;
  const Extension* extension = nullptr;

  const Mark* mark(Mark::Kind kind, const std::string& item) const {
    const auto found = marks.find({kind, item});
    return found == marks.end() ? nullptr : found->second;
  }
};

namespace {

/// The verdicts of a kept mark, at the points that the tasks have now.
Grade with_kept_tasks(Grade grade, const Kept& kept) {
  for (TaskGrade& task : grade.tasks) {
    for (const TaskGrade& old : kept.tasks) {
      if (old.task == task.task && old.max_score > 0) {
        task.score = task.max_score * old.score / old.max_score;
      }
    }
  }
  return grade;
}

template <typename Entry>
void enter_once(const Entry*& place, const Entry& entry, const std::string& what) {
  if (place != nullptr) {
    throw Error(fmt::format("{}: {} already has {} ({}). Remove one.", entry.origin, entry.student,
                            what, place->origin));
  }
  place = &entry;
}

}  // namespace

Settlement::Settlement(const Lab& lab, const LabPolicy& policy,
                       const std::filesystem::path& results, const Roster* roster)
    : lab_(lab),
      policy_(policy),
      roster_(roster),
      marks_(load_marks(results / marks_file_name, lab, policy)),
      times_(load_times(policy)),
      counts_written_(policy.written.value_or(
          std::any_of(marks_.begin(), marks_.end(),
                      [](const Mark& mark) { return mark.kind == Mark::Kind::written; }))),
      max_score_(policy.max_score()) {
  for (const auto& written : lab.written) max_score_ += counts_written_ ? written.points : 0;
}

/// Only a roster can tell a student who handed in nothing from a mistyped id.
void Settlement::add_marked_only(Settled& settled, Platform platform) const {
  for (const Mark& mark : marks_) {
    if (mark.kind != Mark::Kind::total || roster_ == nullptr) continue;
    const Rows rows = roster_->rows_for(mark.student);
    if (rows.size() != 1 || find_member(settled.members, mark.student)) continue;
    const auto has_row = [&](const Member& member) {
      const Rows own = rows_of(member, *roster_, platform);
      return std::count(own.begin(), own.end(), rows[0]) > 0;
    };
    if (std::any_of(settled.members.begin(), settled.members.end(), has_row)) continue;
    Person person = roster_->person(rows[0]);
    const Student student = person.student;
    person.ids.push_back(mark.student);
    if (platform != roster_->platform()) person.student.id.clear();
    const auto before = [&](const Member& member) { return member.student.id < student.id; };
    const auto place = std::count_if(settled.members.begin(), settled.members.end(), before);
    settled.members.insert(settled.members.begin() + place, {student, {person}});
    settled.grades.insert(settled.grades.begin() + place, {student, Status::missing_files});
  }
}

std::vector<Settlement::Entries> Settlement::entries_by_member(Settled& settled) const {
  std::vector<Entries> entries(settled.members.size());
  std::map<std::string, std::optional<std::size_t>> found;
  const auto entries_for = [&](const auto& entry, std::vector<std::string>& nobodys) -> Entries* {
    if (!found.contains(entry.student)) {
      found[entry.student] = find_member(settled.members, entry.student);
    }
    if (const auto index = found[entry.student]) return &entries[*index];
    nobodys.push_back(fmt::format("{}: {}", entry.origin, entry.student));
    return nullptr;
  };
  for (const Mark& mark : marks_) {
    if (Entries* own = entries_for(mark, settled.unplaced_marks)) {
      enter_once(own->marks[{mark.kind, mark.item}], mark, "points for `" + mark.item + "`");
    }
  }
  for (const GivenTime& time : times_) {
    if (Entries* own = entries_for(time, settled.unused)) enter_once(own->time, time, "a time");
  }
  if (policy_.deadline) {
    for (const Extension& each : policy_.deadline->extensions) {
      Entries* own = entries_for(each, settled.unused);
      if (own != nullptr) enter_once(own->extension, each, "an extension");
    }
  }
  // What concerns the work is shared by partners, unless they have entries of their own.
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (settled.members[i].partner_of.empty()) continue;
    const std::optional<std::size_t> uploader =
        find_member(settled.members, settled.members[i].partner_of);
    if (!uploader) continue;
    for (const auto& mark : entries[*uploader].marks) {
      const Mark::Kind kind = mark.second->kind;
      if (kind == Mark::Kind::task || kind == Mark::Kind::written) entries[i].marks.insert(mark);
    }
    if (entries[i].time == nullptr) entries[i].time = entries[*uploader].time;
  }
  return entries;
}

/// Returns what is wrong with the time, if there is one that cannot be read.
std::string Settlement::find_arrival(Member& member, const Entries& entries) const {
  member.arrival.seconds.clear();
  if (entries.time == nullptr && member.time.empty()) return "";
  try {
    const WrittenTime time = entries.time != nullptr
                                 ? read_time(entries.time->time, policy_.habits)
                                 : read_time(member.time, policy_.export_habits);
    for (const Moment moment : time.moments) {
      member.arrival.seconds.push_back(moment.time_since_epoch().count());
    }
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

void Settlement::add_written(Grade& grade, const Member& member, const Entries& entries) const {
  for (const auto& written : lab_.written) {
    if (!counts_written_ || written.points == 0) continue;
    const std::string what = fmt::format("Written work: {} (of {})", written.name, written.points);
    if (const Mark* mark = entries.mark(Mark::Kind::written, written.name)) {
      grade.adjustments.push_back({what, mark->points, mark->reason});
    } else if (!contains(member.written, written.file)) {
      grade.adjustments.push_back({what, 0, fmt::format("`{}` was not handed in.", written.file)});
    } else {
      grade.status = Status::awaiting_marks;
      grade.awaited = fmt::format("`{}` has no mark.", written.name);
    }
  }
}

void Settlement::add_lateness(Grade& grade, const Arrival& arrival, const Entries& entries) const {
  const double earned = *grade.score();
  if (const Mark* mark = entries.mark(Mark::Kind::late, "late")) {
    grade.adjustments.push_back({"Lateness", -std::min(mark->points, earned), mark->reason});
    return;
  }
  if (!policy_.deadline || earned == 0) return;
  const Deadline& deadline = *policy_.deadline;
  const Moment due = entries.extension != nullptr ? entries.extension->due : deadline.due;
  std::vector<Penalty> penalties;
  for (const std::int64_t seconds : arrival.seconds) {
    penalties.push_back(
        late_penalty(deadline, due, Moment(std::chrono::seconds(seconds)), earned, max_score_));
  }
  if (penalties.empty() && arrival.on_canvas && !arrival.marked_late &&
      deadline.policy.trust_canvas) {
    return;
  }
  if (penalties.empty() || penalties.front().points != penalties.back().points) {
    grade.status = Status::awaiting_time;
    grade.awaited = !penalties.empty() ? "the clocks showed its time twice, and it matters which."
                    : arrival.marked_late ? "Canvas marks it late, but gives no time."
                                          : "the export gives no time.";
  } else if (!penalties.front().reason.empty()) {
    grade.adjustments.push_back({"Lateness", -penalties.front().points, penalties.front().reason});
  }
}

Grade Settlement::adjusted(Grade grade, const Member& member, const Arrival& arrival,
                           const Entries& entries) const {
  if (!grade.score()) return grade;
  for (const TaskGrade& task : grade.tasks) {
    if (const Mark* mark = entries.mark(Mark::Kind::task, task.task)) {
      grade.adjustments.push_back(
          {fmt::format("`{}` is set to {}", task.task, points_text(mark->points)),
           mark->points - task.score, mark->reason});
    }
  }
  add_written(grade, member, entries);
  if (grade.score()) add_lateness(grade, arrival, entries);
  return grade;
}

Grade Settlement::settle_one(const Grade& verdict, Member& member, const Entries& entries) const {
  const std::string bad_time = find_arrival(member, entries);
  Grade base = verdict;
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
  Grade grade = adjusted(base, member, member.arrival, entries);
  if (grade.status == Status::awaiting_time && !bad_time.empty()) grade.awaited = bad_time;
  if (!grade.score()) return grade;

  double highest = *grade.score();
  for (const Kept& kept : member.kept) {
    const Arrival& arrival = kept.work == member.work ? member.arrival : kept.arrival;
    const Grade earlier = adjusted(with_kept_tasks(base, kept), member, arrival, entries);
    highest = std::max(highest, earlier.score().value_or(0));
  }
  if (highest > *grade.score() + 1e-9) {
    grade.adjustments.push_back(
        {"Regrade", highest - *grade.score(), "The earlier mark was higher, and is kept."});
  }
  if (const Mark* extra = entries.mark(Mark::Kind::extra, "extra")) {
    grade.adjustments.push_back({"Extra", std::max(extra->points, -highest), extra->reason});
  }
  return grade;
}

Settled Settlement::settle(const Ledger& ledger, const std::vector<Grade>& verdicts) const {
  Settled settled{ledger.members, verdicts, max_score_};
  add_marked_only(settled, ledger.platform);
  const std::vector<Entries> entries = entries_by_member(settled);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    settled.grades[i] = settle_one(settled.grades[i], settled.members[i], entries[i]);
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
    return std::any_of(verdict.notes.begin(), verdict.notes.end(),
                       [&](const std::string& note) { return note.starts_with(voided.subject()); });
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
          std::all_of(verdict.tasks.begin(), verdict.tasks.end(), has_its_points) &&
          std::all_of(policy.voided.begin(), policy.voided.end(), is_noted) &&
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
