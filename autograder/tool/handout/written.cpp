#include "handout/written.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

/// Whether git's last commit has the lab, but not this file as it is now.
bool differs_from_commit(const Lab& lab, const std::string& name) {
  const auto git = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "git");
    return run_process({.arguments = arguments, .folder = lab.folder}).succeeded();
  };
  return find_program("git") && git({"cat-file", "-e", "HEAD:./lab.toml"}) &&
         !(git({"cat-file", "-e", "HEAD:./" + name}) &&
           git({"diff", "--quiet", "HEAD", "--", name}));
}

}  // namespace

fs::path blank_copy(const Course& course, const Lab& lab, const Written& written) {
  return course.solution_folder(lab) / "blank" / written.file;
}

std::map<std::string, std::string> find_filled_in(const Course& course, const Lab& lab,
                                                  const Files& files, const Manifest& earlier) {
  std::map<std::string, std::string> found;
  for (const Written& written : lab.written) {
    const std::string path = "labs/" + lab.name + "/" + written.file;
    const auto is_it = [&](const Task& task) { return task.file_name() == written.file; };
    if (!files.contains(path) || std::ranges::any_of(lab.tasks, is_it)) continue;
    const fs::path blank = blank_copy(course, lab, written);
    std::string other;
    if (is_taken(blank)) {
      if (digest_of_file(course.root / path) != digest_of_file(blank)) other = "its blank copy";
    } else if (contains(earlier.labs(), lab.name)) {
      if (digest(files.at(path).bytes) != earlier.digest_of(path)) other = "the earlier handout";
    } else if (differs_from_commit(lab, written.file)) {
      other = "git's last commit";
    }
    if (other.empty()) continue;
    found[path] = fmt::format("it differs from {}. If it holds only questions, copy it to {}",
                              other, display_path(blank));
  }
  return found;
}

}  // namespace gpulab::handout
