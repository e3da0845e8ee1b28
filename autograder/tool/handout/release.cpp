// gpulab release
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "authoring/proof.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/course.hpp"
#include "handout/archive.hpp"
#include "handout/commands.hpp"
#include "handout/contents.hpp"
#include "handout/incoming.hpp"
#include "handout/leaks.hpp"
#include "handout/versions.hpp"
#include "handout/written.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// Returns the folder that holds the handout.
fs::path unpack_handout(const fs::path& zip, const TemporaryFolder& place) {
  unpack(zip, place.path());
  for (const fs::directory_entry& entry : fs::directory_iterator(place.path())) {
    if (entry.is_directory() && is_taken(entry.path() / manifest_name)) return entry.path();
  }
  return place.path();
}

/// The manifest of the handout at `target`, whose files are in `folder`. Empty for a free place.
Manifest earlier_release(const fs::path& target, const fs::path& folder) {
  if (!is_taken(target)) return {};
  if (fs::is_directory(folder)) {
    if (const std::optional<Manifest> manifest = load_manifest(folder)) return *manifest;
    const bool is_free = std::all_of(fs::directory_iterator(folder), fs::directory_iterator(),
                                     [](auto& entry) { return entry.path().filename() == ".git"; });
    if (is_free) return {};
  }
  throw Error(
      fmt::format("{} already exists, and is not a handout that `release` wrote. Nothing was "
                  "written: name a new or empty folder.",
                  display_path(target)));
}

/// The course file's path is private, so a handout cannot remember it as a folder of grades does.
void require_course_again(const cli::ReleaseOptions& options, const Manifest& earlier,
                          const std::string& name) {
  const auto is_assignment = [](const auto& file) {
    return fs::path(file.first).filename() == assignment_name;
  };
  if (!options.course_file.empty() || std::ranges::none_of(earlier.files, is_assignment)) return;
  throw Error(
      fmt::format("nothing was written, because {} was made with a course file. Give --course "
                  "again, or `--course none` for all tasks, the labs' own points and no deadlines.",
                  name));
}

/// A fix must not publish the rest of the term, so an earlier handout's labs are the default.
std::vector<std::string> labs_wanted(const cli::ReleaseOptions& options, const Course& course,
                                     const Manifest& earlier, const Assignments& assignments) {
  if (!options.labs.empty()) return options.labs;
  if (!earlier.labs().empty()) return earlier.labs();
  std::vector<std::string> labs = published_labs(course);
  std::erase_if(labs, [&](const std::string& lab) { return !assignments.contains(lab); });
  return labs.empty() ? std::vector<std::string>{"all"} : labs;
}

std::string git_host(const cli::ReleaseOptions& options, const Manifest& earlier) {
  for (const auto& [host, path] : workflow_paths) {
    if (options.ci.empty() && earlier.files.contains(path)) return host;
  }
  return options.ci;
}

/// Each week's zip has a new name, so the earlier handouts are the ones beside it.
void compare_with_other_zips(const cli::ReleaseOptions& options, const fs::path& zip,
                             const std::vector<Lab>& labs, const Files& files) {
  if (!fs::is_directory(zip.parent_path())) return;
  for (const fs::path& other : files_in(zip.parent_path(), {".zip"})) {
    if (other == zip || !archive_holds(other, manifest_name)) continue;
    const TemporaryFolder place;
    const fs::path folder = unpack_handout(other, place);
    const Manifest manifest = load_manifest(folder).value_or(Manifest{});
    require_course_again(options, manifest, display_path(other));
    if (const std::string host = git_host(options, manifest);
        options.ci.empty() && !host.empty() && !files.contains(workflow_paths.at(host))) {
      throw Error(
          fmt::format("nothing was written, because {} has a workflow, which `update` would "
                      "remove. Give `--ci {}` again, or `--ci none`.",
                      display_path(other), host));
    }
    require_new_versions(labs, files, folder, display_path(other));
  }
}

using Leaks = std::map<std::string, std::string>;

Leaks leaks_in(const Course& course, const std::vector<Lab>& labs, const Files& files,
               const Manifest& earlier) {
  Leaks leaks = find_leaks(course, files);
  for (const Lab& lab : labs) {
    leaks.merge(find_filled_in(course, lab, files, earlier));
    try {
      for (const Task& task : lab.tasks) {
        if (const auto reason = answer_in_skeleton(course, lab, task)) {
          leaks.emplace("labs/" + lab.name + "/" + task.file_name(), *reason);
        }
      }
    } catch (const Error&) {
      continue;  // A lab may be handed out before its mistakes are written.
    }
  }
  return leaks;
}

void refuse_leaks(const Leaks& leaks, const std::vector<std::string>& allowed) {
  std::vector<std::string> lines;
  for (const auto& [path, reason] : leaks) {
    if (!contains(allowed, path)) lines.push_back(path + ": " + reason);
  }
  if (lines.empty()) return;
  throw Error(
      fmt::format("nothing was written, because this would give answers away:\n{}Take the answers "
                  "out, or hand a file out as it is with `release --allow FILE`.",
                  listing(lines)));
}

/// What else lies in an earlier handout, and would be published with it.
Files strangers_in(const fs::path& folder, const Manifest& earlier, const Files& files) {
  const auto is_skipped = [](const std::string& name) { return name == ".git" || name == "build"; };
  Files strangers;
  for (const std::string& path : files_under(folder, "", is_skipped)) {
    if (path == manifest_name || earlier.files.contains(path) || files.contains(path)) continue;
    strangers[path] = load_file(folder / path);
  }
  return strangers;
}

/// If nothing has changed, neither does the manifest.
Manifest manifest_of(const Files& files, const Manifest& earlier) {
  Manifest manifest{earlier.released};
  for (const auto& [path, file] : files) {
    manifest.files[path] = {digest(file.bytes), file.work, file.lab};
  }
  if (manifest.files == earlier.files) return manifest;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  manifest.released =
      std::max<std::int64_t>(now / std::chrono::milliseconds(1), earlier.released + 1);
  return manifest;
}

std::vector<std::string> edited_files(const fs::path& folder, const Manifest& earlier,
                                      const Manifest& manifest) {
  std::map<std::string, Record> touched = manifest.files;
  touched.insert(earlier.files.begin(), earlier.files.end());
  std::vector<std::string> edited;
  for (const auto& [path, record] : touched) {
    const std::string present = digest_of_file(folder / path);
    if (!present.empty() && present != record.digest && present != earlier.digest_of(path)) {
      edited.push_back(path);
    }
  }
  return edited;
}

/// Someone's changes to an earlier handout stop the release, or with --force are kept elsewhere.
void protect_edits(const Course& course, const fs::path& target, const fs::path& folder,
                   const std::vector<std::string>& edited, bool force) {
  if (edited.empty()) return;
  if (!force) {
    throw Error(fmt::format(
        "nothing was written, because someone has changed these in {}:\n{}Make such changes in the "
        "course, or in its {}/. --force replaces the files, and keeps copies.",
        display_path(target), listing(edited), extras_folder));
  }
  const fs::path copies = course.backup_folder();
  for (const std::string& path : edited) write_file(copies / path, read_file(folder / path));
  for (const std::string& path : edited) fs::remove(folder / path);
  fmt::print("Kept {} in {}.\n", plural(edited.size(), "changed file"), display_path(copies));
}

/// The manifest changes last, so a release that was cut short is finished by running it again.
void write_folder(const fs::path& folder, const Files& files, const Manifest& earlier,
                  const Manifest& manifest) {
  if (!is_taken(folder / manifest_name)) write_file(folder / manifest_name, earlier.text());
  for (const auto& [path, record] : earlier.files) {
    if (!files.contains(path)) remove_with_folders(folder, path);
  }
  // Until a lab.toml is replaced, it tells the next run which version students have.
  for (const bool is_last : {false, true}) {
    for (const auto& [path, file] : files) {
      if (path.ends_with("/lab.toml") != is_last) continue;
      if (digest_of_file(folder / path) != manifest.digest_of(path)) save_file(folder / path, file);
      if (file.executable) make_executable(folder / path);
    }
  }
  write_file(folder / manifest_name, manifest.text());
}

void mention_strangers(const fs::path& folder, std::vector<std::string> strangers) {
  if (is_taken(folder / "build")) strangers.insert(strangers.begin(), "build/");
  if (strangers.empty()) return;
  fmt::print(
      "Not part of the handout, and left as they were. Look before you publish the folder:\n{}",
      listing(strangers));
}

}  // namespace

Incoming handout_of(const Course& course, const Manifest& earlier) {
  const Selection selection = select_labs(course, {"all"}, earlier.labs());
  Files files = gather(course, selection).files;
  refuse_leaks(leaks_in(course, selection.labs, files, earlier), {});
  report_unpublished(selection, "release DIR");
  return {manifest_of(files, {}), std::move(files)};
}

int release_command(const cli::ReleaseOptions& options) { return release_assigned(options, {}); }

int release_assigned(const cli::ReleaseOptions& options, const Assignments& assignments) {
  const Course course = current_course();
  cli::require_whole_course(course.root, "release");
  const fs::path target = fs::weakly_canonical(fs::absolute(options.target));
  const bool is_zip = target.extension() == ".zip" && !fs::is_directory(target);
  refuse_course_folders(course, target);
  const TemporaryFolder unpacked;
  const bool was_zip = is_zip && is_taken(target) && archive_holds(target, manifest_name);
  const fs::path folder = was_zip ? unpack_handout(target, unpacked) : target;
  const Manifest earlier = earlier_release(target, folder);

  require_course_again(options, earlier, display_path(target));
  const Selection selection =
      select_labs(course, labs_wanted(options, course, earlier, assignments), earlier.labs());
  auto [files, notes] = gather(course, selection, assignments, git_host(options, earlier));
  const Files others = strangers_in(folder, earlier, files);
  std::vector<std::string> strangers;
  for (const auto& [path, file] : others) strangers.push_back(path);
  Leaks leaks = leaks_in(course, selection.labs, files, earlier);
  if (!is_zip && !others.empty()) {
    for (const auto& [path, reason] : find_leaks(course, others)) {
      leaks[path] = fmt::format("it lies in {}, and {}", display_path(target), reason);
    }
  }
  refuse_leaks(leaks, options.allowed);
  require_new_versions(selection.labs, files, folder, display_path(target));
  if (is_zip) compare_with_other_zips(options, target, selection.labs, files);

  const Manifest manifest = manifest_of(files, earlier);
  std::vector<std::string> edited = edited_files(folder, earlier, manifest);
  if (is_zip)
    edited.insert(edited.end(), strangers.begin(), strangers.end());  // It is replaced whole.
  protect_edits(course, target, folder, edited, options.force);
  if (is_zip) {
    files[manifest_name] = {manifest.text()};
    write_zip(target, target.stem(), files);
  } else {
    write_folder(target, files, earlier, manifest);
  }

  const bool is_new = manifest.released != earlier.released;
  fmt::print("{} {}, with {}.\n", is_new ? "Wrote" : "Nothing has changed in", display_path(target),
             join(manifest.labs()));
  for (const std::string& lab : earlier.labs()) {
    if (!contains(manifest.labs(), lab)) notes.push_back(lab + " is no longer in the handout");
  }
  for (const Lab& lab : selection.labs) {
    if (!options.has_course()) break;
    if (!assignments.contains(lab.name)) {
      notes.push_back(lab.name +
                      " is not in the course file, so it has its own points and no deadline");
    } else if (const Lab part = only_tasks(lab, assignments.at(lab.name).points);
               part.tasks.size() < lab.tasks.size()) {
      notes.push_back(lab.name + " has only " + join(part.task_names()));
    }
  }
  for (const std::string& note : notes) fmt::print("Note: {}.\n", note);
  report_unpublished(
      selection, "release " + shell_quote(options.target) +
                     (options.has_course() ? " --course " + shell_quote(options.course_file) : ""));
  if (!is_zip) mention_strangers(target, strangers);
  return 0;
}

}  // namespace gpulab::handout
