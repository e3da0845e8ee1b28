#include "classroom/grade/upgrade.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/import/collector.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// From the copies that were made for the student and for staff.
Submission graded_submission(const fs::path& folder, const Member& member, const Grade& verdict,
                             const Lab& lab) {
  Submission work{.student = member.student,
                  .late = member.arrival.marked_late,
                  .obstacle = verdict.status == Status::ambiguous ? Obstacle::ambiguous
                              : verdict.status == Status::refused ? Obstacle::refused
                                                                  : Obstacle::none,
                  .notes = verdict.notes,
                  .upload = member.upload};
  // The grader adds its own notes again, on voided tests and on speed.
  std::erase_if(work.notes, [&](const std::string& note) {
    const auto is_about = [&](const Task& task) { return contains(note, "`" + task.name + "`"); };
    return std::ranges::any_of(lab.tasks, is_about);
  });
  const auto file_called = [&](const std::string& name, const std::string& path) {
    return TaskFile{path, folder / "files" / name, digest_of(read_file(folder / "files" / name))};
  };
  const auto result = nlohmann::json::parse(read_file(folder / "result.json"));
  for (const auto& task : result.at("tasks")) {
    if (task.at("handed_in_as").is_null() || !fs::exists(folder / "files" / task.at("file")))
      continue;
    work.files[task.at("name")] = file_called(task.at("file"), task.at("handed_in_as"));
  }
  for (const std::string& name : member.written) work.written[name] = file_called(name, name);
  return work;
}

/// All that followed the score.
std::string details_in(const std::string& page) {
  constexpr std::string_view mark = "<!-- settled -->\n";
  const std::size_t start = contains(page, mark) ? page.find(mark) + mark.size() : page.size();
  return page.substr(start, page.rfind("</main>") - start);
}

}  // namespace

void upgrade_folder(const ResultsFolder& results, const Lab& lab, ClassState& state) {
  const fs::path records = results.path() / ".records";
  if (fs::exists(records / ".course")) {
    state.options["course"] = results.relative(read_file(records / ".course"));
  }
  if (fs::exists(records / ".replacements") && !fs::exists(records / ".submissions")) {
    fs::copy(records / ".replacements", records / ".submissions", fs::copy_options::recursive);
  }
  for (const auto& [id, score] : state.published) state.ever_published[id] = {score};
  for (Member& member : state.members) {
    const fs::path folder = results.path() / folder_name(member.student.id);
    const std::optional<Grade> verdict = results.last_verdict(member.student.id);
    if (!verdict || !fs::exists(folder / "result.json")) continue;
    if (!fs::exists(folder / details_file_name) && fs::exists(folder / "feedback.html")) {
      write_file(folder / details_file_name, details_in(read_file(folder / "feedback.html")));
    }
    member.accepted = "work " + member.work;
    if (!member.partner_of.empty()) continue;
    const std::optional<Upload> upload = parse_upload(state.platform, member.upload);
    if (member.order.empty() && upload)
      member.order = state.platform == Platform::gradescope ? member.time : upload->time;
    if (member.replaced) continue;
    Submission work = graded_submission(folder, member, *verdict, lab);
    work.authors = state.authors_with(member.student.id);
    if (state.platform != Platform::moodle) work.time = member.time;
    if (!results.has_submission(member.student.id)) results.store_submission(work);
    if (work_digest(work) == member.work) describe_work(member, work);
  }
}

bool seems_mapped(const ClassState& state, const ClassExport& unmapped) {
  const auto differs = [&](const Member& member) {
    const auto is_same = [&](const Submission& work) {
      return work.student.id == member.student.id && work_digest(work) == member.exported;
    };
    return member.source.empty() && member.partner_of.empty() &&
           unmapped.tops.contains(member.upload) &&
           std::ranges::none_of(unmapped.submissions, is_same);
  };
  const auto is_same_export = [&](const Member& member) {
    return member.source.empty() && unmapped.tops.contains(member.upload);
  };
  const auto is_unknown = [&](const Submission& work) {
    return state.find(work.student.id) == nullptr;
  };
  // A newcomer may have been ignored.
  return std::ranges::any_of(state.members, differs) ||
         (std::ranges::any_of(state.members, is_same_export) &&
          std::ranges::any_of(unmapped.submissions, is_unknown));
}

}  // namespace gpulab::classroom
