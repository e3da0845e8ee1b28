#include "classroom/import/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

constexpr std::size_t most_authors = 20;

/// Where a time is not known, neither upload replaces the other.
bool is_replaced(const Haul& haul, const std::vector<Haul>& hauls) {
  return std::ranges::any_of(hauls, [&](const Haul& other) {
    return other.upload.series == haul.upload.series && !haul.upload.time.empty() &&
           other.upload.time > haul.upload.time;
  });
}

/// Keeps those that pass, unless none does.
template <typename Test>
void prefer(std::vector<Candidate>& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) {
    std::erase_if(candidates, [&](const Candidate& each) { return !test(each); });
  }
}

std::string quoted_list(std::vector<std::string> paths) {
  std::ranges::sort(paths);
  return "`" + join(paths, "`, `") + "`";
}

std::string paths_of(const std::vector<Candidate>& candidates) {
  std::vector<std::string> paths;
  for (const Candidate& candidate : candidates) paths.push_back(candidate.file.path);
  return quoted_list(paths);
}

struct Shortlist {
  std::vector<Candidate> best = {};
  std::vector<Candidate> earlier = {};  ///< In attempts that were replaced.

  bool differs() const {
    return std::ranges::any_of(
        best, [&](const Candidate& each) { return each.file.digest != best[0].file.digest; });
  }
};

Shortlist shortlist(const std::string& wanted, const std::vector<Haul>& hauls,
                    const std::string& skeleton) {
  Shortlist list;
  for (const Haul& haul : hauls) {
    for (const Candidate& candidate : haul.candidates) {
      if (candidate.task != wanted) continue;
      (is_replaced(haul, hauls) && !candidate.mapped ? list.earlier : list.best)
          .push_back(candidate);
    }
  }
  prefer(list.best, [](const Candidate& each) { return each.mapped; });
  prefer(list.best, [&](const Candidate& each) { return each.file.digest != skeleton; });
  prefer(list.best, [](const Candidate& each) { return each.in_lab_folder; });
  return list;
}

/// Work is as late as the last of its files.
TaskFile take_file(const Candidate& chosen, Submission& submission) {
  submission.time = std::max(submission.time, chosen.handed_in);
  return chosen.file;
}

std::string doubt_about(const std::string& file, const Shortlist& list) {
  return fmt::format("`{}` could be any of {}, which differ.", file, paths_of(list.best));
}

/// Returns false if the task has no file and is worth points.
bool choose_file(const Task& task, const Shortlist& list, Submission& submission) {
  if (list.best.empty()) {
    if (task.challenge) return true;
    std::string note = fmt::format("`{}` is missing.", task.file_name());
    if (!list.earlier.empty())
      note += " Only an earlier attempt has it: " + paths_of(list.earlier) + ".";
    submission.notes.push_back(note);
    return false;
  }
  if (list.differs()) {
    submission.notes.push_back(doubt_about(task.file_name(), list));
    if (!task.challenge) submission.obstacle = Obstacle::ambiguous;
  } else {
    submission.files[task.name] = take_file(list.best[0], submission);
  }
  return true;
}

/// The lab's own blank form is no work. A person marks this, so versions that differ are all kept.
void choose_written(const Written& written, const Shortlist& list, const std::string& form,
                    Submission& submission) {
  if (list.best.empty() || list.best[0].file.digest == form) {
    submission.notes.push_back(fmt::format("`{}` is {}.", written.file,
                                           list.best.empty() ? "missing" : "as it was handed out"));
    return;
  }
  submission.written[written.file] = take_file(list.best[0], submission);
  if (!list.differs()) return;
  submission.notes.push_back(doubt_about(written.file, list));
  for (std::size_t i = 1; i < list.best.size(); ++i) {
    submission.written[fmt::format("{}-{}", i + 1, written.file)] =
        take_file(list.best[i], submission);
  }
}

std::string folder_of(const TaskFile& file) {
  return file.path.substr(0, file.path.rfind('/') + 1);
}

/// Only a slip that came with the chosen files speaks for them.
void read_packing_slip(Shortlist slips, const Lab& lab, Submission& submission) {
  std::erase_if(slips.best, [&](const Candidate& slip) {
    return std::ranges::none_of(submission.files, [&](const auto& chosen) {
      return folder_of(chosen.second) == folder_of(slip.file);
    });
  });
  if (slips.best.empty()) return;
  if (slips.differs()) {
    submission.notes.push_back(doubt_about(packing_slip_name, slips) +
                               " No partner shares the grade.");
    return;
  }
  try {
    const TomlTable slip =
        TomlTable::load(slips.best[0].file.copy, {"format", "lab", "lab_version", "authors"});
    slip.integer("format", 1, 1);
    const auto version = slip.integer("lab_version", 0, INT32_MAX).value_or(lab.version);
    if (slip.has("lab") && slip.text("lab") != lab.name) {
      submission.other_lab = clean_name(slip.text("lab"));
      submission.notes.push_back(
          fmt::format("This was packed for `{}`, not for {}.", submission.other_lab, lab.name));
    } else if (version != lab.version) {
      submission.notes.push_back(
          fmt::format("This was packed with version {} of the lab, and graded with version {}.",
                      version, lab.version));
    }
    for (const std::string& author : slip.texts("authors")) {
      const std::string id(trim(clean_name(author)));
      if (!id.empty() && !contains(submission.authors, id)) submission.authors.push_back(id);
      if (submission.authors.size() > most_authors) throw Error("too many authors");
    }
  } catch (const Error&) {
    submission.authors = {submission.student.id};
    submission.notes.push_back(fmt::format(
        "`{}` is not as `pack` writes it. No partner shares the grade.", slips.best[0].file.path));
  }
}

/// The upload that feedback answers: the latest, and on Canvas a zip if there is one.
std::string upload_to_answer(const std::vector<Haul>& hauls) {
  const auto rank = [&](const Haul& haul) {
    return std::tuple(!is_replaced(haul, hauls), haul.upload.series.ends_with(".zip"),
                      !haul.upload.file.empty(), haul.upload.time);
  };
  const auto best =
      std::ranges::max_element(hauls, [&](auto& a, auto& b) { return rank(a) < rank(b); });
  return best == hauls.end() ? "" : best->upload.top;
}

}  // namespace

Submission choose_files(const Student& student, const std::vector<Haul>& hauls, const Lab& lab,
                        const std::map<std::string, std::string>& skeletons) {
  Submission submission{.student = student, .upload = upload_to_answer(hauls)};
  bool complete = true;
  for (const Task& task : lab.tasks) {
    complete &= choose_file(task, shortlist(task.name, hauls, skeletons.at(task.name)), submission);
  }
  for (const Written& written : lab.written) {
    const std::string& form = skeletons.at(written.file);
    choose_written(written, shortlist(written.file, hauls, form), form, submission);
  }
  read_packing_slip(shortlist(packing_slip_name, hauls, ""), lab, submission);
  std::vector<std::string> others;
  for (const Haul& haul : hauls) {
    if (is_replaced(haul, hauls)) continue;
    submission.late |= haul.upload.late;
    submission.order = std::max(submission.order, haul.upload.time);
    if (submission.files.empty() && !haul.other_lab.empty()) submission.other_lab = haul.other_lab;
    submission.notes.insert(submission.notes.end(), haul.refusals.begin(), haul.refusals.end());
    others.insert(others.end(), haul.other_sources.begin(), haul.other_sources.end());
    if (haul.may_hide_work && !complete) submission.obstacle = Obstacle::refused;
  }
  if (submission.files.empty() && !submission.other_lab.empty()) {
    submission.notes.push_back("This looks like work for " + submission.other_lab + ".");
  }
  submission.has_misnamed = !complete && !others.empty();
  if (submission.has_misnamed) {
    submission.notes.push_back("No task has the name of " + quoted_list(others) + ".");
  }
  return submission;
}

void add_other_files(Submission& work, const Submission& earlier, const Lab& lab) {
  const std::string file = work.files.empty() ? work.written.begin()->first
                                              : lab.task(work.files.begin()->first).file_name();
  work.files.insert(earlier.files.begin(), earlier.files.end());
  work.written.insert(earlier.written.begin(), earlier.written.end());
  work.notes = earlier.notes;
  std::erase_if(work.notes, [&](auto& note) { return note.starts_with("`" + file + "` "); });
  // What kept the earlier work from a score still does, unless this file settles it.
  for (const Task& task : lab.tasks) {
    if (task.challenge || work.files.contains(task.name)) continue;
    const auto is_in_doubt = [&](const std::string& note) {
      return note.starts_with("`" + task.file_name() + "` could be");
    };
    if (earlier.obstacle == Obstacle::refused || std::ranges::any_of(work.notes, is_in_doubt)) {
      work.obstacle = earlier.obstacle;
    }
  }
  work.notes.push_back(fmt::format("`{}` was handed in separately.", file));
}

}  // namespace gpulab::classroom
