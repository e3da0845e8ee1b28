#include "classroom/ledger.hpp"

#include <algorithm>

#include "grading/cache.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {

const Member* Ledger::find(const std::string& id) const {
  for (const std::vector<Member>* list : {&members, &former}) {
    for (const Member& member : *list) {
      if (member.student.id == id) return &member;
    }
  }
  return nullptr;
}

std::string work_digest(const Submission& submission) {
  if (submission.obstacle != Obstacle::none) return "";
  std::string text;
  for (const auto* files : {&submission.files, &submission.written}) {
    for (const auto& [name, file] : *files) text += name + " " + file.digest + "\n";
  }
  return text.empty() ? "" : grading::Key().add(text).text();
}

std::optional<std::size_t> find_member(const std::vector<Member>& members, const std::string& id) {
  const auto is_same = [](const std::string& a, const std::string& b) { return a == b; };
  using Test = bool (*)(const std::string&, const std::string&);
  for (const Test test : std::initializer_list<Test>{is_same, same_id, same_number}) {
    std::vector<std::size_t> own, other;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (test(members[i].student.id, id)) own.push_back(i);
      if (members[i].people.size() != 1) continue;  // One of a team does not stand for all.
      const std::vector<std::string>& ids = members[i].people[0].ids;
      if (std::any_of(ids.begin(), ids.end(), [&](auto& each) { return test(each, id); })) {
        other.push_back(i);
      }
    }
    const std::vector<std::size_t>& found = own.empty() ? other : own;
    if (!found.empty()) return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
  }
  return std::nullopt;
}

Rows rows_of(const Member& member, const Roster& roster, Platform source) {
  // Moodle numbers the participants of each assignment afresh, so its ids are the last resort.
  const bool is_moodle = source == Platform::moodle;
  if (Rows rows = roster.owners(member.student, source); !rows.empty() && !is_moodle) return rows;
  Rows rows;
  for (const Person& person : member.people) {
    Rows found = roster.rows_for(person);
    if (found.empty() && is_moodle) found = roster.rows_named(person.student.name);
    if (found.size() == 1) rows.push_back(found[0]);
  }
  if (!is_moodle || !member.people.empty()) return rows;
  if (roster.platform() == Platform::folders) return roster.owners(member.student, source);
  rows = roster.team_rows(member.student, source);
  const Rows named = roster.rows_named(member.student.name);
  return rows.empty() && named.size() == 1 ? named : rows;
}

void identify(Member& member, const Roster& roster, Platform source) {
  const Rows rows = rows_of(member, roster, source);
  if (member.people.empty()) {
    for (const std::size_t row : rows) member.people.push_back(roster.person(row));
    // Another roster's ids are not this assignment's participants.
    for (Person& person : member.people) {
      if (source == Platform::moodle)
        person.student.id = rows.size() == 1 && !member.upload.empty() ? member.student.id : "";
    }
  } else if (member.people.size() == 1 && rows.size() == 1) {
    std::vector<std::string>& ids = member.people[0].ids;
    for (const std::string& id : roster.person(rows[0]).ids) {
      if (!grading::contains(ids, id)) ids.push_back(id);
    }
  }
}

}  // namespace gpulab::classroom
