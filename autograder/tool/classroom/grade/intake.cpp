#include "classroom/grade/intake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/partners.hpp"
#include "classroom/import/worksheet.hpp"

namespace gpulab::classroom {
namespace {

/// Whether the export holds work that a later one, from another file, has already replaced.
bool is_outdated(const Submission& work, const Member& member, const std::string& source) {
  if (member.source == source || work.by_itself) return false;
  if (!work.order.empty() && !member.order.empty() && work.order != member.order) {
    return work.order < member.order;
  }
  return tool::contains(member.uploads_seen, work.uploaded) &&
         member.uploads_seen.back() != work.uploaded;
}

/// Once Canvas shows names, the same attachments come under other ids.
bool is_revealed(const Member& member, const ClassExport& source) {
  const std::optional<Upload> upload = parse_upload(Platform::canvas, member.upload);
  return upload && upload->owners[0].name == anonymous_name &&
         std::ranges::any_of(source.submissions,
                             [&](auto& each) { return each.order == member.order; });
}

bool is_earlier(const std::string& time, const std::string& other) {
  try {
    return read_time(time, {"UTC"}).moments[0] < read_time(other, {"UTC"}).moments[0];
  } catch (const tool::Error&) {
    return false;  // Settling the score names a time that cannot be read.
  }
}

class Intaker {
 public:
  Intaker(const ClassExport& source, const IntakeContext& context)
      : source_(source), context_(context) {
    if (context.gradebook && context.gradebook->roster().platform() == Platform::moodle) {
      worksheet_.emplace(*context.gradebook);
    }
  }

  Intake take_class() {
    const ClassState& before = context_.before;
    ClassState& state = intake_.state;
    state.platform = source_.platform;
    std::map<std::string, Submission> works;
    for (const Submission& each : source_.submissions) works[each.student.id] = each;
    bool is_partial = false;
    for (const Member& member : before.members) {
      const std::string& id = member.student.id;
      if (!member.partner_of.empty() ||
          !keeps_work(member, works.contains(id) ? &works[id] : nullptr))
        continue;
      is_partial |= !member.replaced;
      works[id] = context_.results.submission(id);
      kept_.insert(id);
    }
    for (const auto& [id, work] : works) intake_.submissions.push_back(work);

    const PartnerReport partners = share_work(false);
    state.partner_conflicts = partners.conflicts;
    state.unknown_partners = partners.unknown;
    for (const Submission& each : intake_.submissions) state.members.push_back(member_for(each));
    state.strays = source_.strays;
    for (const std::string& stray : before.strays) {
      if (is_partial && !is_accounted_for(stray)) state.strays.push_back(stray);
    }
    for (const std::vector<Member>* list : {&before.members, &before.former}) {
      for (const Member& member : *list) {
        if (state.find(member.student.id) != nullptr) continue;
        // Their kept marks stay, should they come back. So does their claim to earlier work.
        Member& gone = state.former.emplace_back(member);
        const bool is_settled = list == &before.members || is_accounted_for(member.upload);
        if (is_settled && member.uploads_seen.size() < 2) gone.work.clear();
      }
    }
    return intake_;
  }

  Intake take_student(const std::string& id) {
    intake_ = {source_.submissions, context_.before};
    ClassState& state = intake_.state;
    if (state.members.empty()) state.platform = source_.platform;
    const PartnerReport partners = share_work(true);
    std::erase_if(intake_.submissions, [&](const Submission& each) {
      return each.student.id != id && each.partner_of != id;
    });
    if (source_.submissions.size() == 1) {
      intake_.remarks = partners.conflicts;
      intake_.remarks.insert(intake_.remarks.end(), partners.unknown.begin(),
                             partners.unknown.end());
    }
    for (const Submission& submission : intake_.submissions) {
      const auto is_same = [&](const Member& each) {
        return each.student.id == submission.student.id;
      };
      std::erase_if(state.members, is_same);
      std::erase_if(state.former, is_same);
      state.members.push_back(member_for(submission));
    }
    std::ranges::sort(state.members, {}, [](const Member& each) { return each.student.id; });
    return intake_;
  }

 private:
  /// Whether this export or the mapping settles what becomes of an upload from an earlier run.
  bool is_accounted_for(const std::string& upload) const {
    return source_.tops.contains(upload) ||
           std::ranges::any_of(context_.rules, [&](const MappingRule& rule) {
             return rule.ignore && rule.covers(upload);
           });
  }

  std::string shown_source(const Member& member) const {
    return member.source.empty()
               ? "an earlier one"
               : tool::display_path((context_.results.path() / member.source).lexically_normal());
  }

  std::string rules_for(const std::set<std::string>& tops) const {
    std::string text;
    for (const MappingRule& rule : context_.rules) {
      if (std::ranges::none_of(tops, [&](auto& top) { return rule.concerns(top); })) continue;
      text += fmt::format("{} {} {} {}\n", rule.path, rule.student.id, rule.task, rule.ignore);
    }
    return text;
  }

  /// Whether the work that was graded before still counts. `fresh` is the export's, or null.
  bool keeps_work(const Member& member, const Submission* fresh) {
    const std::string who = label_of(shown_student(member));
    if (fresh == nullptr) {
      if (is_revealed(member, source_) || (is_accounted_for(member.upload) && !member.replaced))
        return false;
      if (!member.replaced) intake_.carried.push_back(who);
      return true;
    }
    if (is_outdated(*fresh, member, context_.source)) {
      intake_.remarks.push_back(
          fmt::format("{}: this export has older work than {}, whose work still counts. To go "
                      "back, add `--student {}`.",
                      who, shown_source(member), tool::shell_quote(member.student.id)));
      return true;
    }
    if (!member.replaced || fresh->by_itself) return false;
    if (work_digest(*fresh) == member.exported ||
        tool::contains(member.uploads_seen, fresh->uploaded))
      return true;
    if (work_digest(*fresh) != member.work) {
      intake_.remarks.push_back(who +
                                ": the export has new work, which counts in place of --student's.");
    }
    return false;
  }

  PartnerReport share_work(bool one_student) {
    const ClassState& before = context_.before;
    const auto has_other_work = [&](const std::string& id, const std::string& uploader) {
      const Member* known = before.find(id);
      if (known == nullptr || known->partner_of == uploader || known->work.empty()) return false;
      const auto is_them = [&](const Member& each) { return &each == known; };
      return one_student ||
             (known->partner_of.empty() && std::ranges::any_of(before.former, is_them));
    };
    PartnerRules rules{intake_.state.platform, context_.nearest_roster(),
                       context_.policy.max_authors, has_other_work};
    for (const Member& each : before.members)
      rules.shared_before[each.student.id] = each.partner_of;
    for (Submission& each : intake_.submissions) {
      // New work that names no authors is still the work of the same partners.
      if (each.authors.empty()) each.authors = before.authors_with(each.student.id);
      const Rows rows = rules.roster ? rules.roster->owners(each.student, rules.platform) : Rows();
      if (rows.size() == 1 && !rules.roster->is_team(each.student, rules.platform)) {
        each.student.full_name = rules.roster->person(rows[0]).student.name;
      }
    }
    return add_partners(intake_.submissions, rules);
  }

  /// What is known of them from earlier runs stays, unless this one knows better.
  Member member_for(const Submission& submission) const {
    const Platform platform = intake_.state.platform;
    const Member* known = context_.before.find(submission.student.id);
    const Member old = known != nullptr ? *known : Member{};
    Member member = old;
    member.student = submission.student;
    member.partner_of = submission.partner_of;
    if (!submission.upload.empty()) member.upload = submission.upload;
    describe_work(member, submission);
    if (!kept_.contains(member.student.id)) note_source(member, submission);

    if (context_.gradebook != nullptr) {
      const Roster& sheet = context_.gradebook->roster();
      member.team = sheet.is_team(member.student, platform);
      member.people.clear();
      for (const std::size_t row : sheet.owners(member.student, platform)) {
        member.people.push_back(sheet.person(row));
      }
    }
    if (context_.roster != nullptr) identify(member, *context_.roster, platform);
    note_arrival(member, old, submission);
    note_doubts(member, old, submission);
    return member;
  }

  void note_source(Member& member, const Submission& submission) const {
    const bool is_own = member.partner_of.empty();
    if (!submission.by_itself) {
      std::erase(member.uploads_seen, submission.uploaded);
      if (is_own) member.uploads_seen.push_back(submission.uploaded);
      member.tops = submission.tops;
      member.rules = rules_for(member.tops);
      member.exported = is_own ? member.work : "";
      member.order = is_own ? submission.order : "";
      member.source = context_.source;
    }
    member.replaced = is_own && member.work != member.exported;
  }

  /// A task without a file scores 0 only if nothing suggests that there is one.
  void note_doubts(Member& member, const Member& old, const Submission& submission) const {
    const std::optional<Grade> verdict =
        member.is_newer_than(old) ? context_.results.last_verdict(member.student.id) : std::nullopt;
    for (const TaskGrade& task : verdict.value_or(Grade()).tasks) {
      if (task.score > 0) member.lost.insert(task.task);
    }
    std::erase_if(member.lost, [&](auto& task) {
      return submission.by_itself || submission.files.contains(task) ||
             !context_.policy.points.contains(task);
    });
    member.doubtful_tasks = member.lost;
    member.file_doubt.clear();
    if (kept_.contains(member.student.id) && !member.replaced &&
        member.rules != rules_for(member.tops)) {
      member.doubtful_tasks.clear();
      member.file_doubt = fmt::format("the mapping for this work has changed. Grade {} again.",
                                      shown_source(member));
    } else if (submission.has_misnamed && member.accepted != "work " + member.work) {
      for (const auto& [task, points] : context_.policy.points) {
        if (points > 0 && !submission.files.contains(task)) member.doubtful_tasks.insert(task);
      }
      if (member.doubtful_tasks.empty()) return;
      member.file_doubt = tool::join(submission.notes, " ") +
                          " Give that file its task in --mapping, or `ignore` it there.";
    } else if (!member.lost.empty()) {
      member.file_doubt = fmt::format(
          "the new upload lacks `{}`, for which an earlier one earned points. Give that in "
          "marks.csv the points that should count.",
          tool::join({member.lost.begin(), member.lost.end()}, "`, `"));
    }
  }

  /// Work that came by itself, outside any export, has none of the platform's times or marks.
  void note_arrival(Member& member, const Member& old, const Submission& submission) const {
    const Platform platform = intake_.state.platform;
    const bool is_new = member.is_newer_than(old);
    if (!submission.by_itself || is_new) {
      member.arrival.marked_late = submission.late;
      member.arrival.on_canvas = platform == Platform::canvas && !submission.by_itself;
    }
    if (!submission.time.empty() || is_new) member.time = submission.time;
    if (submission.by_itself) member.draft = false;
    if (submission.by_itself && is_new) member.outdated = Outdated::neither;
    if (!worksheet_) return;
    member.extensions = worksheet_->entry_for(member.student, platform).extensions;
    if (submission.by_itself || !submission.time.empty()) return;

    const WorksheetEntry entry = worksheet_->entry_for(submission.uploader(), platform);
    if (!is_new && is_earlier(entry.time, old.time)) return;  // An older download.
    member.draft = entry.draft;
    if (entry.time.empty()) return;
    const bool has_time = !old.time.empty() && !old.draft;
    if (entry.time == old.time || is_earlier(entry.time, old.time)) {
      member.time = old.time;
      if (member.outdated == Outdated::submissions) member.outdated = Outdated::neither;
      if (is_new && has_time && !old.replaced) member.outdated = Outdated::worksheet;
    } else if (has_time && !is_new && old.outdated != Outdated::worksheet) {
      member.outdated = Outdated::submissions;
    } else {
      member.time = entry.time;
      member.outdated = Outdated::neither;
    }
  }

  const ClassExport& source_;
  const IntakeContext& context_;
  std::optional<Worksheet> worksheet_;
  std::set<std::string> kept_;  ///< The ids of those whose work is from an earlier run.
  Intake intake_;
};

}  // namespace

Intake take_class(const ClassExport& source, const IntakeContext& context) {
  return Intaker(source, context).take_class();
}

Intake take_student(const ClassExport& source, const std::string& id,
                    const IntakeContext& context) {
  return Intaker(source, context).take_student(id);
}

}  // namespace gpulab::classroom
