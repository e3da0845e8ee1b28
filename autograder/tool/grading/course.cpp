#include "grading/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "grading/assignment.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace {

std::string without_leading_zeros(const std::string& digits) {
  return digits.empty() ? digits
                        : digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

bool is_called(const std::string& lab, const std::string& name) {
  const std::size_t dash = lab.find('-');
  return name == lab || name == lab.substr(dash + 1) ||
         without_leading_zeros(name) == without_leading_zeros(lab.substr(0, dash));
}

/// Knows a lab from "lab1", from a part of its name, and from the path of one of its files.
std::string suggest_lab(const std::string& name, const std::vector<std::string>& labs) {
  const std::string bare = name.starts_with("lab") ? name.substr(3) : name;
  std::vector<std::string> near;
  for (const std::string& lab : labs) {
    if (is_called(lab, bare) || (name.size() > 2 && contains(lab, name)) || contains(name, lab)) {
      near.push_back(lab);
    }
  }
  if (near.size() == 1) return fmt::format("Did you mean `{}`?", near.front());
  return suggest(name, near.empty() ? labs : near);
}

}  // namespace

std::vector<fs::path> Course::lab_folders() const {
  std::vector<fs::path> folders;
  if (!fs::is_directory(root / "labs")) return folders;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "labs")) {
    if (fs::exists(entry.path() / "lab.toml")) folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

std::vector<std::string> Course::labs_meant(std::vector<std::string> labs) const {
  const auto gives_way = [&](const std::string& lab) {
    try {
      return load_lab(root / "labs" / lab).gives_way;
    } catch (const Error&) {  // Whoever uses that lab is told.
      return false;
    }
  };
  if (labs.size() > 1 && !std::ranges::all_of(labs, gives_way)) std::erase_if(labs, gives_way);
  return labs;
}

std::vector<std::string> Course::labs_called(const std::string& name) const {
  std::vector<std::string> matches;
  for (const fs::path& folder : lab_folders()) {
    std::error_code not_a_path;
    if (is_called(folder.filename(), name) || fs::equivalent(name, folder, not_a_path) ||
        fs::equivalent(root / name, folder, not_a_path)) {
      matches.push_back(folder.filename());
    }
  }
  return labs_meant(matches);
}

Lab Course::find_lab(const std::string& name) const {
  const std::vector<std::string> matches = labs_called(name);
  if (matches.size() == 1) return load_assigned_lab(root / "labs" / matches.front());
  if (!matches.empty()) {
    throw Error(
        fmt::format("`{}` could mean {}. Give the whole name.", name, join(matches, " or ")));
  }
  std::vector<std::string> all;
  for (const fs::path& folder : lab_folders()) all.push_back(folder.filename());
  const char* other = contains(name, "/") ? " For work in another folder, add --from DIR." : "";
  throw Error(fmt::format("there is no lab `{}`. {}{}", name, suggest_lab(name, all), other));
}

fs::path Course::solution_folder(const Lab& lab) const {
  fs::path folder = root / "solutions" / lab.name;
  if (!fs::is_directory(folder)) {
    throw Error(fmt::format("this copy of the course has no solution for {}: {} is not there",
                            lab.name, display_path(folder)));
  }
  return folder;
}

fs::path Course::work_folder(const Lab& lab, bool solution, const std::string& from) const {
  if (solution) return solution_folder(lab);
  if (from.empty()) return lab.folder;
  if (!fs::is_directory(from)) throw Error(fmt::format("--from {}: there is no such folder", from));
  return fs::canonical(from);
}

fs::path Course::backup_folder() const {
  for (int number = 1;; ++number) {
    fs::path folder = root / state_folder / "replaced" / std::to_string(number);
    if (!fs::exists(fs::symlink_status(folder))) return folder;
  }
}

Course current_course() {
  const std::string folder = variable("GPULAB_COURSE_DIR");
  if (folder.empty()) return {source_root()};
  if (!fs::is_directory(fs::path(folder) / "labs")) {
    throw Error(fmt::format("GPULAB_COURSE_DIR is {}, which has no labs folder", folder));
  }
  return {fs::canonical(folder)};
}

}  // namespace gpulab::tool
