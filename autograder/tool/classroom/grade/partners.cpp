#include "classroom/grade/partners.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "classroom/grade/class_state.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

bool holds_work(const Submission& submission) {
  return submission.obstacle != Obstacle::none || !work_digest(submission).empty();
}

/// Whether `own` is `shared`, with some files replaced by --student.
bool is_made_from(const Submission& own, const Submission& shared) {
  return own.by_itself && std::ranges::any_of(own.files, [&](const auto& each) {
           const auto other = shared.files.find(each.first);
           return other != shared.files.end() && other->second.path == each.second.path &&
                  other->second.digest == each.second.digest;
         });
}

class Matchmaker {
 public:
  Matchmaker(std::vector<Submission>& submissions, const PartnerRules& rules)
      : submissions_(submissions), rules_(rules) {
    for (const Submission& submission : submissions) {
      by_id_[folded_name(submission.student.id)] = submission.student;
      if (rules.roster == nullptr) continue;
      for (const std::size_t row : rules.roster->owners(submission.student, rules.platform)) {
        by_row_[row] = submission.student;
      }
    }
  }

  PartnerReport run() {
    for (const Submission& submission : submissions_) add_claims(submission);
    for (const auto& [id, claim] : claims_) grant(claim);
    std::ranges::sort(submissions_, [](auto& a, auto& b) { return a.student.id < b.student.id; });
    return report_;
  }

 private:
  struct Claim {
    Student partner;
    std::vector<Submission> works;
  };

  /// The author under the id that the export has, or would have, for them.
  std::optional<Student> student_called(const std::string& author) const {
    if (rules_.roster == nullptr) {
      const auto known = by_id_.find(folded_name(author));
      return known == by_id_.end() ? Student{author} : known->second;
    }
    const Rows rows = rules_.roster->rows_for(author);
    if (rows.size() != 1) return std::nullopt;
    if (by_row_.contains(rows[0])) return by_row_.at(rows[0]);
    Student student = rules_.roster->as_student(rows[0]);
    const Platform kind = rules_.roster->platform();
    if (kind != rules_.platform && kind != Platform::folders) student.id = author;
    return student;
  }

  void add_claims(const Submission& work) {
    if (work.authors.empty() || !holds_work(work)) return;
    const std::string who = label_of(work.student);
    const std::string names = join(work.authors);
    if (work.authors == std::vector{work.student.id}) return;
    if (rules_.max_authors && std::ssize(work.authors) > *rules_.max_authors) {
      report_.conflicts.push_back(fmt::format(
          "{} names more authors than the course allows ({}), so none shares the grade.", who,
          names));
      return;
    }
    std::vector<Student> partners;
    std::vector<std::string> strangers;
    bool is_author = false;
    for (const std::string& author : work.authors) {
      const std::optional<Student> student = student_called(author);
      if (bare_id(author) == bare_id(work.student.id) ||
          (student && student->id == work.student.id)) {
        is_author = true;
      } else if (student) {
        partners.push_back(*student);
      } else {
        strangers.push_back(author);
      }
    }
    if (!is_author && work.authors.size() > 1) {
      report_.unknown.push_back(fmt::format(
          "{} names {}, and none of those is known to be their own id.{}", who, names,
          rules_.roster == nullptr ? " A roster or --gradebook can say whose ids they are." : ""));
    } else if (!is_author) {
      // One author is no partnership, under whatever id, but it may be someone else's archive.
      const bool is_known = !partners.empty() && (rules_.roster != nullptr ||
                                                  by_id_.contains(folded_name(partners[0].id)));
      if (is_known) report_.conflicts.push_back(who + " handed in work by " + names + " alone.");
    } else {
      for (const std::string& id : strangers) {
        report_.unknown.push_back(fmt::format("{} names {}, who is not on the roster.", who, id));
      }
      for (const Student& partner : partners) {
        claims_.try_emplace(folded_name(partner.id), Claim{partner, {}})
            .first->second.works.push_back(work);
      }
    }
  }

  void grant(const Claim& claim) {
    const auto own = std::ranges::find_if(
        submissions_, [&](auto& each) { return each.student.id == claim.partner.id; });
    const bool has_own = own != submissions_.end() && holds_work(*own);
    Submission shared = claim.works.front();
    std::vector<std::string> uploaders;
    bool differ = false, taken = false;
    for (const Submission& work : claim.works) {
      uploaders.push_back(label_of(work.student));
      differ |= work_digest(work) != work_digest(has_own ? *own : shared) &&
                !(has_own && is_made_from(*own, work));
      taken |= !has_own && rules_.has_other_work(claim.partner.id, work.student.id);
    }
    const std::string facts =
        fmt::format("{} is named by {}", label_of(claim.partner), join(uploaders, " and "));
    if (taken || (has_own && differ)) {
      report_.conflicts.push_back(facts + ", but has other work, which is what counts.");
    }
    if (taken || has_own) return;
    if (!rules_.max_authors) {
      const auto before = rules_.shared_before.find(claim.partner.id);
      const bool stays =
          before != rules_.shared_before.end() && before->second == shared.student.id;
      (stays ? report_.conflicts : report_.unknown)
          .push_back(fmt::format("{}{}. Set `max_authors` in the course file: 2 or more to allow "
                                 "partners, or 1 to forbid them.",
                                 facts, stays ? ", and keeps the grade from an earlier run" : ""));
      if (!stays) return;
    }
    if (differ) {
      report_.conflicts.push_back(facts + ", whose work differs. --mapping can say which counts.");
      shared = {.student = {},
                .obstacle = Obstacle::ambiguous,
                .notes = {"Several different submissions name you as an author."}};
    } else {
      shared.notes.push_back("Your partner " + label_of({shared.student.id, shared.student.name}) +
                             " handed this in.");
    }
    shared.partner_of = claim.works.front().student.id;
    shared.partner_name = claim.works.front().student.name;
    shared.student = claim.partner;
    shared.upload = own == submissions_.end() ? "" : own->upload;
    if (own != submissions_.end()) submissions_.erase(own);
    submissions_.push_back(shared);
  }

  std::vector<Submission>& submissions_;
  const PartnerRules& rules_;
  std::map<std::string, Student> by_id_;
  std::map<std::size_t, Student> by_row_;
  std::map<std::string, Claim> claims_;
  PartnerReport report_;
};

}  // namespace

PartnerReport add_partners(std::vector<Submission>& submissions, const PartnerRules& rules) {
  return Matchmaker(submissions, rules).run();
}

}  // namespace gpulab::classroom
