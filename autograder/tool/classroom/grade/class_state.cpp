#include "classroom/grade/class_state.hpp"

#include "base/cache.hpp"
#include "base/text.hpp"

namespace gpulab::classroom {
namespace {

std::array<std::string, 3> forms_of(const std::string& id) {
  return {id, bare_id(id), id_as_number(id)};
}

}  // namespace

const Member* ClassState::find(const std::string& id) const {
  for (const std::vector<Member>* list : {&members, &former}) {
    for (const Member& member : *list) {
      if (member.student.id == id) return &member;
    }
  }
  return nullptr;
}

std::vector<std::string> ClassState::authors_with(const std::string& id) const {
  std::vector<std::string> ids;
  for (const Member& member : members) {
    if (member.partner_of == id) ids.push_back(member.student.id);
  }
  if (!ids.empty()) ids.push_back(id);
  return ids;
}

std::string work_digest(const Submission& submission) {
  if (submission.obstacle != Obstacle::none) return "";
  std::string text;
  for (const auto* files : {&submission.files, &submission.written}) {
    for (const auto& [name, file] : *files) text += name + " " + file.digest + "\n";
  }
  return text.empty() ? "" : tool::Key().add(text).text();
}

void describe_work(Member& member, const Submission& submission) {
  member.work = work_digest(submission);
  member.uploaded = submission.uploaded;
  member.written.clear();
  member.digests.clear();
  for (const auto& [task, file] : submission.files) member.digests[task] = file.digest;
  for (const auto& [name, file] : submission.written) {
    member.written.push_back(name);
    member.digests[name] = file.digest;
  }
}

MemberIndex::MemberIndex(const std::vector<Member>& members) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto add = [&](const std::string& id, std::set<std::size_t> Owners::*kind) {
      const auto forms = forms_of(id);
      for (std::size_t form = 0; form < forms.size(); ++form)
        (by_form_[form][forms[form]].*kind).insert(i);
    };
    const Member& member = members[i];
    add(member.student.id, &Owners::own);
    if (member.team) add(member.student.name, &Owners::other);
    if (member.people.size() != 1) continue;  // One of a team does not stand for all.
    for (const std::string& id : member.people[0].ids) add(id, &Owners::other);
  }
}

std::optional<std::size_t> MemberIndex::find(const std::string& id) const {
  const auto forms = forms_of(id);
  for (std::size_t form = 0; form < forms.size(); ++form) {
    const auto owners = by_form_[form].find(forms[form]);
    if (owners == by_form_[form].end()) continue;
    const auto& found = owners->second.own.empty() ? owners->second.other : owners->second.own;
    return found.size() == 1 ? std::optional(*found.begin()) : std::nullopt;
  }
  return std::nullopt;
}

Student shown_student(const Member& member) {
  Student student = member.student;
  if (member.people.size() == 1 && !member.team) student.full_name = member.people[0].student.name;
  return student;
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
  if (member.team) return roster.team_rows(member.student, source);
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
    if (source != Platform::moodle)
      member.people[0].student.name = roster.person(rows[0]).student.name;
    std::vector<std::string>& ids = member.people[0].ids;
    for (const std::string& id : roster.person(rows[0]).ids) {
      if (!tool::contains(ids, id)) ids.push_back(id);
    }
  }
}

}  // namespace gpulab::classroom
