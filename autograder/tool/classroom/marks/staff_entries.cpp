#include "classroom/marks/staff_entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/cache.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// Names for a piece of work. An entry holds for as long as any of them does.
using WorkNames = std::set<std::string>;

/// A time holds for the same upload, whichever of its files the mapping then chooses.
WorkNames names_of_upload(const Member& member) {
  WorkNames names = {"work " + member.work};
  if (!member.uploaded.empty()) names.insert("upload " + member.uploaded);
  return names;
}

/// A mark for one file holds for that file, whatever happens to the others.
WorkNames names_of_marked(const Member& member, const Mark& mark, const Lab& lab) {
  if (mark.kind == Mark::Kind::late || mark.kind == Mark::Kind::extra)
    return names_of_upload(member);
  WorkNames names = {"work " + member.work};
  std::string file = mark.item;
  for (const Written& written : lab.written) {
    if (mark.kind == Mark::Kind::written && written.name == mark.item) file = written.file;
  }
  if (mark.kind != Mark::Kind::total && !member.digests.empty()) {
    names.insert("file " + (member.digests.contains(file) ? member.digests.at(file) : ""));
  }
  return names;
}

template <typename Entry>
void enter_once(const Entry*& place, const Entry& entry, const std::string& what) {
  if (place != nullptr) {
    throw Error(fmt::format("{}: {} already has {} ({}). Remove one.", entry.origin, entry.student,
                            what, place->origin));
  }
  place = &entry;
}

class Placer {
 public:
  Placer(const StaffEntries& staff, const std::vector<Member>& members, const ClassState& before,
         Platform platform)
      : staff_(staff),
        members_(members),
        before_(before),
        platform_(platform),
        index_(members),
        result_{std::vector<Entries>(members.size())} {
    for (const Member& member : before.members) seen_[member.student.id] = &member;
    for (std::size_t i = 0; i < members.size(); ++i) {
      named_[folded_name(members[i].student.name)].insert(i);
      for (const Person& person : members[i].people)
        named_[folded_name(person.student.name)].insert(i);
    }
    named_.erase("");
  }

  Placement run() {
    for (const Mark& mark : staff_.marks) place(mark);
    for (const GivenTime& time : staff_.times) place(time);
    if (staff_.policy.deadline) {
      for (const Extension& each : staff_.policy.deadline->extensions) place(each);
    }
    for (std::size_t i = 0; i < members_.size(); ++i) share_with_partner(i);
    return std::move(result_);
  }

 private:
  /// Throws an Error if the id and the name, or two kinds of id, point at different people.
  std::optional<std::size_t> owner_of(const std::string& origin, const std::string& id,
                                      const std::string& name = "") const {
    const std::optional<std::size_t> found = index_.find(id);
    if (!found) return found;
    const Member& member = members_[*found];
    const auto named = named_.find(folded_name(name));
    if (named != named_.end() && !named->second.contains(*found)) {
      throw Error(fmt::format("{}: `{}` is the id of {}, but the name is {}. Correct one of them.",
                              origin, id, label_of(shown_student(member)), name));
    }
    if (named != named_.end() || !member.team || staff_.roster == nullptr) return found;
    const Rows own = rows_of(member, *staff_.roster, platform_);
    for (const std::size_t row : staff_.roster->rows_with_key(id)) {
      if (std::ranges::count(own, row) > 0) continue;
      throw Error(fmt::format(
          "{}: `{}` is the number of the group {}, and also of the participant {}. Write the "
          "group's name in its place, or the student's email.",
          origin, id, member.student.name, staff_.roster->person(row).student.name));
    }
    return found;
  }

  /// The work that staff had before them when they made an entry that this run is the first to see.
  Member as_last_seen(const Member& member) const {
    const auto old = seen_.find(member.student.id);
    const bool has_moved_on =
        old != seen_.end() && !member.replaced && member.is_newer_than(*old->second);
    return has_moved_on ? *old->second : member;
  }

  /// Whether the entry, which `text` tells from any other, is for the work that is there now.
  bool holds(const std::string& text, const WorkNames& now, const WorkNames& if_new) {
    const std::string key = Key().add(text).text();
    const auto known = before_.given_for.find(key);
    const WorkNames& given = known == before_.given_for.end() ? if_new : known->second;
    const bool same = std::ranges::find_first_of(given, now) != given.end();
    result_.given_for[key] = same ? now : given;
    return same;
  }

  void place(const Mark& mark) {
    static const Member nobody;
    const std::optional<std::size_t> owner = owner_of(mark.origin, mark.student, mark.name);
    const Member& member = owner ? members_[*owner] : nobody;
    const bool is_newcomer = mark.kind == Mark::Kind::total && !seen_.empty() &&
                             !seen_.contains(member.student.id) && !member.replaced;
    const bool is_current = holds(
        fmt::format("{} {} {} {}", id_as_number(mark.student), mark.item, mark.points, mark.reason),
        names_of_marked(member, mark, staff_.lab),
        names_of_marked(is_newcomer ? nobody : as_last_seen(member), mark, staff_.lab));
    if (!owner) {
      result_.unplaced_marks.push_back(fmt::format("{}: {}", mark.origin, mark.student));
      return;
    }
    Entries& own = result_.entries[*owner];
    if (is_current) {
      enter_once(own.marks[{mark.kind, mark.item}], mark, "points for `" + mark.item + "`");
    } else {
      own.mark_doubt = fmt::format(
          "{} gives `{}` for work that has changed since. Remove the row, or change its points or "
          "its reason to apply it to the new work.",
          mark.origin, mark.item);
    }
  }

  void place(const GivenTime& time) {
    const std::optional<std::size_t> owner = owner_of(time.origin, time.student);
    if (!owner) {
      result_.unused.push_back(fmt::format("{}: {}", time.origin, time.student));
      return;
    }
    // A new time is for the new work, unless the last run asked for the old work's.
    const Member& member = members_[*owner];
    const bool was_asked = before_.format == 1 || !before_.published.contains(member.student.id);
    const Moment moment = read_time(time.time, staff_.policy.habits).moments[0];
    Entries& own = result_.entries[*owner];
    if (holds(fmt::format("{} {} {}", id_as_number(time.student), moment.time_since_epoch().count(),
                          time.reason),
              names_of_upload(member),
              names_of_upload(was_asked ? as_last_seen(member) : member))) {
      enter_once(own.time, time, "a time");
    } else {
      own.time_doubt = fmt::format(
          "{} is the time of earlier work. Give the new work's. To keep this one, say why in a "
          "column `reason`.",
          time.origin);
    }
  }

  void place(const Extension& extension) {
    if (const auto owner = owner_of(extension.origin, extension.student)) {
      enter_once(result_.entries[*owner].extension, extension, "an extension");
      return;
    }
    result_.unused.push_back(fmt::format("{}: {}", extension.origin, extension.student));
    if (contains(staff_.policy.withdrawn, extension.student)) return;
    const Rows rows = staff_.roster ? staff_.roster->rows_for(extension.student) : Rows();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (rows.size() != 1) {
        result_.entries[i].extension_doubt = fmt::format(
            "it is late, and {} gives an extension to `{}`, who is not known. Correct that id, or "
            "give the course a `roster` that has it.",
            extension.origin, extension.student);
      } else if (members_[i].people.size() > 1 &&
                 std::ranges::count(rows_of(members_[i], *staff_.roster, platform_), rows[0]) > 0) {
        result_.entries[i].extension_doubt = fmt::format(
            "it is late, and {} gives only one of the team an extension. Give it to `{}`, or add "
            "a `late` row to marks.csv.",
            extension.origin, members_[i].student.name);
      }
    }
  }

  /// What concerns the work is shared by partners, unless they have entries of their own.
  void share_with_partner(std::size_t i) {
    if (members_[i].partner_of.empty()) return;
    const std::optional<std::size_t> uploader = index_.find(members_[i].partner_of);
    if (!uploader) return;
    Entries& own = result_.entries[i];
    const Entries& theirs = result_.entries[*uploader];
    for (const auto& mark : theirs.marks) {
      const Mark::Kind kind = mark.second->kind;
      if (kind == Mark::Kind::task || kind == Mark::Kind::written) own.marks.insert(mark);
    }
    if (own.mark_doubt.empty()) own.mark_doubt = theirs.mark_doubt;
    if (own.time != nullptr || !own.time_doubt.empty()) return;
    own.time = theirs.time;
    own.time_doubt = theirs.time_doubt;
  }

  const StaffEntries& staff_;
  const std::vector<Member>& members_;
  const ClassState& before_;
  Platform platform_;
  MemberIndex index_;
  std::map<std::string, const Member*> seen_;
  std::map<std::string, std::set<std::size_t>> named_;
  Placement result_;
};

}  // namespace

Placement place_entries(const StaffEntries& staff, const std::vector<Member>& members,
                        const ClassState& before, Platform platform) {
  return Placer(staff, members, before, platform).run();
}

}  // namespace gpulab::classroom
