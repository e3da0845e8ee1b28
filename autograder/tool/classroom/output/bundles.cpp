#include "classroom/output/bundles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/results_folder.hpp"
#include "classroom/import/names.hpp"
#include "classroom/output/zip.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// Moodle reads the id from between a name's first two underscores.
std::string moodle_feedback_name(Student student) {
  std::erase_if(student.name, [](char c) { return c == '_' || c == '/'; });
  student.name.erase(0, student.name.find_first_not_of(".~"));
  return fmt::format("{}_{}_assignsubmission_file_feedback.html", student.name, student.id);
}

std::vector<std::string> feedback_names(const Member& member, Platform platform, bool has_teams) {
  std::optional<Upload> upload = parse_upload(platform, member.upload);
  // Where there are teams, Moodle takes every number for a group's.
  if (has_teams) {
    return upload && member.partner_of.empty()
               ? std::vector{moodle_feedback_name(upload->owners[0])}
               : std::vector<std::string>();
  }
  if (platform == Platform::moodle) {
    std::vector<std::string> names;
    for (const Person& person : member.people) {
      if (!person.student.id.empty()) names.push_back(moodle_feedback_name(person.student));
    }
    if (names.empty() && !member.upload.empty())
      names.push_back(moodle_feedback_name(member.student));
    return names;
  }
  if (platform != Platform::canvas && platform != Platform::brightspace) {
    return {folder_name(member.student.id) + "/feedback.html"};
  }
  // These two know feedback by the upload that it answers. Canvas's text entries have no file.
  const std::optional<Upload> group = parse_canvas_group(member.upload);
  const bool is_group =
      platform == Platform::canvas && group && group->owners[0].id == member.student.id;
  if (is_group) upload = group;
  if (!upload || upload->owners[0].id != member.student.id) return {};
  if (platform == Platform::canvas && upload->file.empty()) return {};
  if (upload->file.empty()) return {member.upload + "feedback.html"};
  const bool stays_zip =
      platform == Platform::canvas && folded_name(upload->file).ends_with(".zip");
  std::string start = member.upload.substr(0, member.upload.rfind(upload->file));
  // Canvas too would take the 2 of team_2 for a user.
  if (is_group) start.erase(upload->owners[0].name.rfind('_'), 1);
  return {start + (stays_zip ? "feedback.zip" : "feedback.html")};
}

/// MOSS's protocol parts its words at spaces, and a shell must be able to list these folders.
std::string plain_name(const std::string& id) {
  return id.empty() ? id : percent_encoded(id.substr(0, 1)) + percent_encoded(id.substr(1), "-_.@");
}

}  // namespace

std::vector<std::string> write_feedback_zip(const fs::path& results, Platform platform,
                                            const Settled& settled) {
  std::vector<ZipEntry> entries;
  std::vector<std::string> left_out;
  std::set<std::string> written;
  const bool has_teams = std::ranges::any_of(settled.members, &Member::team);
  for (std::size_t i = 0; i < settled.members.size(); ++i) {
    const Member& member = settled.members[i];
    if (!settled.grades[i].score()) continue;
    const std::string page = read_file(results / folder_name(member.student.id) / "feedback.html");
    const std::vector<std::string> names = feedback_names(member, platform, has_teams);
    if (names.empty()) left_out.push_back(label_of(shown_student(member)));
    for (const std::string& name : names) {
      if (!written.insert(name).second) continue;
      // Canvas gives it back under the name of the upload, so a zip must stay a zip.
      entries.push_back(
          {name, name.ends_with(".zip") ? zip_bytes({{"feedback.html", page}}) : page});
    }
  }
  write_file(results / "feedback.zip", zip_bytes(entries));
  return left_out;
}

void write_similarity_folder(const fs::path& results, const Lab& lab,
                             const std::vector<Member>& members) {
  constexpr std::size_t most_name_bytes = 200;
  const fs::path folder = results / "similarity";
  for (const char* ours : {"base", "submissions"}) fs::remove_all(folder / ours);
  for (const Task& task : lab.tasks) {
    write_file(folder / "base" / task.file_name(), read_file(lab.folder / task.file_name()));
  }
  for (const Member& member : members) {
    if (!member.partner_of.empty()) continue;
    std::string name = plain_name(member.student.id);
    for (const Member& other : members) {
      if (other.partner_of == member.student.id && !other.work.empty())
        name += "+" + plain_name(other.student.id);
    }
    if (name.size() > most_name_bytes) name = name.substr(0, 100) + Key().add(name).text();
    for (const Task& task : lab.tasks) {
      const fs::path file = results / folder_name(member.student.id) / "files" / task.file_name();
      if (fs::exists(file))
        write_file(folder / "submissions" / name / task.file_name(), read_file(file));
    }
  }
}

}  // namespace gpulab::classroom
