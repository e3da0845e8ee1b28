#include "cli/check_target.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

std::optional<Lab> lab_around(const Course& course, fs::path path) {
  for (; path.has_filename(); path = path.parent_path()) {
    std::error_code no_labs;
    if (fs::equivalent(path.parent_path(), course.root / "labs", no_labs) &&
        fs::is_directory(path)) {
      return course.find_lab(path.filename());
    }
  }
  return std::nullopt;
}

}  // namespace

Lab lab_to_check(const Course& course, const CheckOptions& options) {
  const std::string& word = options.lab;
  const Args labs = word.empty() ? Args() : course.labs_called(word);
  const std::optional<Lab> here =
      lab_around(course, fs::is_regular_file(word) ? fs::canonical(word) : fs::current_path());
  if (!here && word.empty()) {
    throw Error("LAB is required, unless you are in a lab's folder.\nSee: " + own_command() +
                " check --help");
  }
  if (here && labs.empty()) {
    if (word.empty() || contains(here->task_names(), fs::path(word).stem())) return *here;
    Args known = here->task_names();
    for (const fs::path& folder : course.lab_folders()) known.push_back(folder.filename());
    throw Error(fmt::format("there is no lab or task `{}`. {}", word, suggest(word, known)));
  }
  if (here && contains(here->task_names(), word) && labs.front() != here->name) {
    throw Error(fmt::format(
        "`{0}` could mean the lab {1}, or a task of this lab. Write `{1}` or `{2} {0}`.", word,
        labs.front(), here->short_name()));
  }
  return course.find_lab(word);
}

std::vector<Task> tasks_to_check(const Course& course, const Lab& lab, const fs::path& folder,
                                 const CheckOptions& options) {
  Args words = options.task_words;
  if (!options.lab.empty() && course.labs_called(options.lab).empty()) words.push_back(options.lab);
  for (const std::string& word : words) {
    const fs::path checked = folder / lab.task(word).file_name();
    if (fs::path(word).has_parent_path() &&
        fs::weakly_canonical(fs::absolute(word)) != fs::weakly_canonical(checked)) {
      throw Error(
          fmt::format("{} is not the file that would be checked, {}. For work in another folder, "
                      "add --from DIR.",
                      word, display_path(checked)));
    }
  }
  return lab.select(joined(words, options.tasks));
}

}  // namespace gpulab::cli
