#include "handout/versions.hpp"

#include <fmt/format.h>

#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/assignment.hpp"
#include "handout/contents.hpp"
#include "handout/manifest.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

std::string sorted_words(const std::vector<std::string>& words) {
  const std::multiset<std::string> sorted(words.begin(), words.end());
  return join({sorted.begin(), sorted.end()});
}

/// All that lab.toml says about scores, in no order.
std::multiset<std::string> scoring_rules(const Lab& lab) {
  std::multiset<std::string> rules = {
      fmt::format("{}|{}|{}|{}|{}|{}", lab.time_limit, lab.max_steps, lab.gpu,
                  sorted_words(lab.libraries), sorted_words(lab.linked), sorted_words(lab.files))};
  for (const Task& task : lab.tasks) {
    rules.insert(fmt::format("{}|{}|{}|{}|{}|{}", task.file_name(), task.runtime->name,
                             task.architecture, task.points, sorted_words(task.forbidden),
                             sorted_words(task.counted_warnings)));
    for (const Budget& budget : task.budgets) {
      rules.insert(fmt::format("{}|{}|{}|{}|{}|{}|{}|{}", task.name, budget.points, budget.required,
                               budget.section, sorted_words(budget.count), sorted_words(budget.per),
                               budget.min.value_or(-1), budget.max.value_or(-1)));
    }
  }
  for (const Written& written : lab.written) {
    rules.insert(fmt::format("{}|{}", written.file, written.points));
  }
  // A course may give points for speed.
  for (const SpeedTarget& speed : lab.speed) {
    rules.insert(fmt::format("{}|{}|{}", speed.task, speed.bench_case, speed.target));
  }
  for (const Borrow& borrow : lab.borrowed) {
    rules.insert(
        fmt::format("{}|{}|{}|{}", borrow.lab, borrow.task, borrow.bench_case, borrow.program));
  }
  return rules;
}

/// Whether tests, benchmarks or tasks are given this file of the lab's folder.
bool is_used_in_scoring(const Lab& lab, const fs::path& name) {
  if (contains(work_files(lab), name) || name.filename() == "README.md") return false;
  if (contains(lab.files, name)) return true;
  if (name.has_parent_path()) return contains({"tests", "data", "bench"}, *name.begin());
  return contains(header_extensions, name.extension()) || contains({"bench.cu", "bench.cpp"}, name);
}

std::set<std::string> changed_scoring_files(const Lab& lab, const Files& files,
                                            const Manifest& earlier) {
  const std::string folder = "labs/" + lab.name + "/";
  std::set<std::string> used;
  const auto consider = [&](const auto& listed) {
    for (const auto& [path, entry] : listed) {
      if (path.starts_with(folder) && is_used_in_scoring(lab, path.substr(folder.size()))) {
        used.insert(path);
      }
    }
  };
  consider(files);
  consider(earlier.files);
  // A task's tests come and go with the task, as the course file assigns it.
  const std::string assignment = folder + assignment_name;
  const bool is_reassigned = files.contains(assignment) ? digest(files.at(assignment).bytes) !=
                                                              earlier.digest_of(assignment)
                                                        : earlier.files.contains(assignment);
  for (const Task& task : lab.tasks) {
    const std::string tests = folder + "tests/" + task.name + ".cpp";
    if (is_reassigned && files.contains(tests) != earlier.files.contains(tests)) used.erase(tests);
  }
  for (std::vector<std::string> unread(used.begin(), used.end()); !unread.empty();) {
    const auto user = files.find(unread.back());
    unread.pop_back();
    if (user == files.end()) continue;
    for (const auto& [path, file] : files) {
      if (path.starts_with(folder) && !file.work && includes_file(user->second.bytes, path) &&
          used.insert(path).second) {
        unread.push_back(path);
      }
    }
  }
  std::erase_if(used, [&](const std::string& path) {
    return files.contains(path) && digest(files.at(path).bytes) == earlier.digest_of(path);
  });
  return used;
}

}  // namespace

void require_new_versions(const std::vector<Lab>& labs, const Files& files, const fs::path& folder,
                          const std::string& name) {
  const Manifest earlier = load_manifest(folder).value_or(Manifest{});
  std::string faults;
  for (const Lab& lab : labs) {
    const std::string toml = "labs/" + lab.name + "/lab.toml";
    if (!earlier.files.contains(toml)) continue;
    const bool is_same = digest(files.at(toml).bytes) == earlier.digest_of(toml);
    if (!is_same && !is_taken(folder / toml)) {
      throw Error(
          fmt::format("nothing was written, because {} lacks {}, which says what version "
                      "students have. Put it back, or release into a new place.",
                      name, toml));
    }
    const Lab before = is_same ? lab : load_lab(folder / "labs" / lab.name);
    if (lab.version > before.version) continue;
    std::set<std::string> changed = changed_scoring_files(lab, files, earlier);
    // One that was edited in the handout no longer shows what students were given.
    if (!is_same && (scoring_rules(lab) != scoring_rules(before) ||
                     digest_of_file(folder / toml) != earlier.digest_of(toml))) {
      changed.insert(toml);
    }
    if (changed.empty()) continue;
    faults += fmt::format("\n{}Undo that, or set `version = {}` in {}.",
                          listing({changed.begin(), changed.end()}), before.version + 1, toml);
  }
  if (faults.empty()) return;
  throw Error(
      fmt::format("nothing was written. These have changed since {} in a way that can alter "
                  "scores, and their lab's version was not increased:{}",
                  name, faults));
}

}  // namespace gpulab::handout
