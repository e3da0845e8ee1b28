// gpulab pack
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "grading/checker.hpp"
#include "grading/course.hpp"
#include "handout/archive.hpp"
#include "handout/commands.hpp"
#include "handout/contents.hpp"
#include "handout/manifest.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

constexpr const char* submission_name = "submission.toml";

std::vector<std::string> checked_authors(const std::vector<std::string>& given) {
  std::vector<std::string> authors;
  for (const std::string& id : given) {
    if (printable(id) != id || id.find_first_of(" \t") != id.npos) {
      throw Error(
          fmt::format("`{}` is not an id. Give each author's own --author, with the id that "
                      "your course knows them by, not their name.",
                      printable(id)));
    }
    if (!contains(authors, id)) authors.push_back(id);
  }
  return authors;
}

std::string submission_text(const Lab& lab, std::vector<std::string> authors) {
  for (std::string& id : authors) id = toml_string(id);
  return fmt::format("format = 1\nlab = {}\nlab_version = {}\nauthors = [{}]\n",
                     toml_string(lab.name), lab.version, join(authors));
}

fs::path choose_archive(const Lab& lab, const std::string& out) {
  fs::path zip = out;
  if (out.empty() || out.ends_with('/') || fs::is_directory(zip)) zip /= lab.name + ".zip";
  if (zip.extension() != ".zip") {
    throw Error(fmt::format("--out {}: name a folder, or a file that ends in .zip", out));
  }
  if (is_taken(zip) && !archive_holds(zip, submission_name)) {
    throw Error(fmt::format(
        "{} already exists, and `pack` did not write it. Move it, or name another file with --out.",
        zip.string()));
  }
  return zip;
}

/// Prints each task's verdict, and returns whether no points were lost.
bool check_work(const Lab& lab) {
  CheckResult result;
  try {
    result = Checker(lab, {.seed = cli::default_seed()}).check(lab.folder, lab.tasks);
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}\nNothing was packed. --no-check packs your work unchecked.", error.what()));
  }
  cli::remember(result);
  for (const TaskResult& task : result.tasks) {
    const Task& described = lab.task(task.name);
    fmt::print("  {:<28} {:>3} / {:<3}  {}\n", described.file_name(), points_text(task.earned()),
               points_text(task.worth()), cli::progress_of(lab, described).state);
  }
  fmt::print("  {:<28} {:>3} / {}\n", lab.name, points_text(result.earned()),
             points_text(result.worth()));
  return result.earned() == result.worth();
}

/// Code in a supplied header would pass the check here, and be missing when the work is graded.
void refuse_changed_headers(const Course& course, const Lab& lab, const Manifest& manifest) {
  std::vector<std::string> changed;
  for (const auto& [path, record] : manifest.files) {
    const fs::path file = course.root / path;
    const bool is_header = contains(header_extensions, file.extension());
    if (is_header && (file.parent_path() == lab.folder || path.starts_with("common/")) &&
        !record.work && digest_of_file(file) != record.digest) {
      changed.push_back(path);
    }
  }
  for (const fs::path& header : files_in(lab.folder, header_extensions)) {
    const std::string path = header.lexically_relative(course.root);
    const auto includes_it = [&](const Task& task) {
      const fs::path file = lab.folder / task.file_name();
      return fs::is_regular_file(file) && includes_file(text_of(read_file(file)), header);
    };
    if (contains(manifest.labs(), lab.name) && !manifest.files.contains(path) &&
        std::ranges::any_of(lab.tasks, includes_it)) {
      changed.push_back(path);
    }
  }
  if (changed.empty()) return;
  throw Error(fmt::format(
      "nothing was packed, because headers are not handed in, and you have changed or added these:"
      "\n{}Move your code into the task files. Then delete the headers, and `{} update HANDOUT` "
      "brings back the course's own. --no-check packs the task files as they are.",
      listing(changed), cli::own_command()));
}

/// A damaged one must not keep anyone from handing in.
Manifest manifest_if_readable(const Course& course) {
  try {
    return load_manifest(course.root).value_or(Manifest{});
  } catch (const Error& error) {
    fmt::print("{}  {}.\n", cli::Style::of(stdout).caution("WARN"), error.what());
    return {};
  }
}

/// What would make the grade differ from what the student expects.
std::vector<std::string> warnings_about(const Course& course, const Lab& lab,
                                        const Manifest& manifest, const Files& packed) {
  std::vector<std::string> warnings;
  const std::string folder = "labs/" + lab.name + "/";
  for (const std::string& name : work_files(lab)) {
    if (!packed.contains(name)) warnings.push_back(folder + name + " is missing");
  }
  for (const auto& written : lab.written) {
    if (packed.contains(written.file) &&
        digest(packed.at(written.file).bytes) == manifest.digest_of(folder + written.file)) {
      warnings.push_back(folder + written.file + " is still as it was handed out");
    }
  }
  for (const auto& [path, record] : manifest.files) {
    const bool counts = path.starts_with(folder) || path.starts_with("common/");
    if (counts && !record.work && !path.ends_with(".md") &&
        digest_of_file(course.root / path) != record.digest) {
      warnings.push_back(path +
                         " was changed, but is not handed in: grading uses the course's own");
    }
  }
  return warnings;
}

}  // namespace

int pack_command(const cli::PackOptions& options) {
  const Course course = current_course();
  const Lab lab = course.find_lab(options.lab);
  const fs::path zip = choose_archive(lab, options.out);
  // For each lab apart, so that last week's partner never slips into this week's work.
  const fs::path remembered = course.root / state_folder / "authors" / lab.name;
  const std::vector<std::string> authors = checked_authors(
      options.author_ids.empty() && fs::exists(remembered) ? split_lines(read_file(remembered))
                                                           : options.author_ids);

  Files files;
  for (const std::string& name : work_files(lab)) {
    if (fs::is_regular_file(lab.folder / name)) files[name] = {read_file(lab.folder / name)};
  }
  if (files.empty()) {
    throw Error(fmt::format("{} has none of the files to hand in: {}", display_path(lab.folder),
                            join(work_files(lab))));
  }
  const Manifest manifest = manifest_if_readable(course);
  if (!options.no_check) refuse_changed_headers(course, lab, manifest);
  const bool full_marks = options.no_check || check_work(lab);
  const cli::Style style = cli::Style::of(stdout);
  for (const std::string& warning : warnings_about(course, lab, manifest, files)) {
    fmt::print("{}  {}.\n", style.caution("WARN"), warning);
  }

  const std::size_t count = files.size();
  files[submission_name] = {submission_text(lab, authors)};
  write_zip(zip, lab.name, files);
  if (!options.author_ids.empty()) write_file(remembered, join(authors, "\n"));
  fmt::print("Wrote {}: {} of {}, version {}{}. Hand in this file.\n", style.bold(zip.string()),
             plural(count, "file"), lab.name, lab.version,
             authors.empty() ? "" : ", by " + join(authors, " and "));
  if (authors.empty()) {
    fmt::print(
        "It names no author, so it counts for whoever hands it in. Partners: give an "
        "--author ID for each of you.\n");
  }
  if (!full_marks)
    fmt::print("To see where points were lost: {} check {}\n", cli::own_command(),
               lab.short_name());
  return full_marks ? 0 : 1;
}

}  // namespace gpulab::handout
