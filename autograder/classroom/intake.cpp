#include "classroom/intake.hpp"

#include <algorithm>

#include "classroom/partners.hpp"

namespace gpulab::classroom {
namespace {

template <typename Item>
void put_in_order(std::vector<Item>& items, const Item& item) {
  std::erase_if(items, [&](const Item& each) { return each.student.id == item.student.id; });
  const auto is_later = [&](const Item& each) { return each.student.id > item.student.id; };
  items.insert(std::find_if(items.begin(), items.end(), is_later), item);
}

PartnerReport share_work(std::vector<Submission>& submissions, Platform platform, bool one_student,
                         const IntakeContext& context) {
  const auto has_other_work = [&](const std::string& id, const std::string& uploader) {
    const Member* known = context.before.find(id);
    if (known == nullptr || known->partner_of == uploader) return false;
    return known->partner_of.empty() ? !known->work.empty() : one_student;
  };
  return add_partners(submissions,
                      {platform, context.gradebook ? context.gradebook : context.roster,
                       context.policy.max_authors, has_other_work});
}

/// The time in a Moodle worksheet's row for this student.
std::string worksheet_time(const Student& student, const Roster* sheet, Platform platform) {
  if (sheet == nullptr) return "";
  const std::optional<std::size_t> column = sheet->sheet().column("Last modified (submission)");
  const Rows rows = column ? sheet->owners(student, platform) : Rows();
  const std::string time = rows.empty() ? "" : sheet->sheet().rows[rows[0]].cells[*column];
  return time == "-" ? "" : time;
}

/// What is known of them from earlier runs stays, unless this one knows better.
Member member_for(const Submission& submission, Platform platform, const IntakeContext& context) {
  const Member* known = context.before.find(submission.student.id);
  Member member = known != nullptr ? *known : Member{};
  const bool is_same_work = member.work == work_digest(submission);
  member.student = submission.student;
  member.work = work_digest(submission);
  member.partner_of = submission.partner_of;
  if (!submission.upload.empty()) member.upload = submission.upload;
  member.written.clear();
  for (const auto& [file, copy] : submission.written) member.written.push_back(file);

  // Work that came by itself, outside any export, has none of the platform's times or marks.
  const Student uploader =
      submission.partner_of.empty() ? submission.student : Student{submission.partner_of};
  std::string time = submission.time;
  if (time.empty() && !submission.by_itself) {
    time = worksheet_time(uploader, context.gradebook, platform);
  }
  if (!time.empty() || !is_same_work) member.time = time;
  if (!submission.by_itself || !is_same_work) {
    member.arrival.marked_late = submission.late;
    member.arrival.on_canvas = platform == Platform::canvas && !submission.by_itself;
  }

  if (context.gradebook != nullptr) {
    member.people.clear();
    for (const std::size_t row : context.gradebook->owners(member.student, platform)) {
      member.people.push_back(context.gradebook->person(row));
    }
  }
  if (context.roster != nullptr) identify(member, *context.roster, platform);
  return member;
}

}  // namespace

Intake take_class(const ClassExport& source, const IntakeContext& context) {
  const Ledger& before = context.before;
  Intake intake{source.submissions, {.platform = source.platform, .strays = source.strays}};
  std::map<std::string, std::string> exported;
  for (const Submission& each : source.submissions) exported[each.student.id] = work_digest(each);

  std::map<std::string, bool> replaced;
  for (const Member& member : before.members) {
    if (!member.replaced) continue;
    const std::string& id = member.student.id;
    replaced[id] = !exported.contains(id) || exported[id] == member.exported;
    if (replaced[id]) {
      put_in_order(intake.submissions, context.results.replacement(id));
      exported[id] = member.exported;
    } else if (exported[id] != member.work) {
      intake.remarks.push_back(label_of(member.student) +
                               ": the export has new work, which counts in place of --student's.");
    }
  }
  const PartnerReport partners = share_work(intake.submissions, source.platform, false, context);
  Ledger& ledger = intake.ledger;
  ledger.partner_conflicts = partners.conflicts;
  ledger.unknown_partners = partners.unknown;
  for (const Submission& submission : intake.submissions) {
    Member& member = ledger.members.emplace_back(member_for(submission, source.platform, context));
    member.exported = exported[member.student.id];
    member.replaced = replaced[member.student.id];
  }
  for (const std::vector<Member>* list : {&before.members, &before.former}) {
    for (const Member& member : *list) {
      if (ledger.find(member.student.id) == nullptr) ledger.former.push_back(member);
    }
  }
  return intake;
}

Intake take_student(const ClassExport& source, const std::string& id,
                    const IntakeContext& context) {
  Intake intake{source.submissions, context.before};
  Ledger& ledger = intake.ledger;
  if (ledger.members.empty()) ledger.platform = source.platform;
  // New work that names no authors is still the work of the same partners.
  Submission& first = intake.submissions.front();
  if (first.by_itself && first.authors.empty()) {
    for (const Member& member : ledger.members) {
      if (member.partner_of == id) first.authors.push_back(member.student.id);
    }
    if (!first.authors.empty()) first.authors.push_back(id);
  }
  const PartnerReport partners = share_work(intake.submissions, ledger.platform, true, context);
  std::erase_if(intake.submissions, [&](const Submission& each) {
    return each.student.id != id && each.partner_of != id;
  });
  if (source.submissions.size() == 1) {
    intake.remarks = partners.conflicts;
    intake.remarks.insert(intake.remarks.end(), partners.unknown.begin(), partners.unknown.end());
  }
  for (const Submission& submission : intake.submissions) {
    Member member = member_for(submission, ledger.platform, context);
    member.replaced = member.partner_of.empty() && member.work != member.exported;
    put_in_order(ledger.members, member);
    std::erase_if(ledger.former, [&](auto& each) { return each.student.id == member.student.id; });
  }
  return intake;
}

}  // namespace gpulab::classroom
