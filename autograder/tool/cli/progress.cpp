#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "base/cache.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "grading/checker.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

/// Each task has a file of its own, so two commands at once cannot undo each other's notes.
fs::path note_file(const std::string& lab, const std::string& task, const char* kind) {
  return build_folder() / "progress" / lab / (task + "." + kind);
}

std::istringstream read_note(const fs::path& file) {
  return std::istringstream(read_if_there(file));
}

std::string version_of(int lab_version, const std::string& source) {
  return Key().add(std::to_string(lab_version)).add(source).text();
}

}  // namespace

std::uint32_t default_seed() {
  const fs::path file = build_folder() / "progress/seed";
  std::uint32_t seed = 0;
  if (read_note(file) >> seed) return seed;
  if (getentropy(&seed, sizeof seed) != 0) seed = getpid();
  seed = 10'000 + seed % 90'000;
  write_file(file, std::to_string(seed));
  return seed;
}

void remember(const CheckResult& result) {
  for (const TaskResult& task : result.tasks) {
    write_file(note_file(result.lab, task.name, "verdict"),
               fmt::format("{} {} {}", version_of(result.lab_version, task.source.text), task.score,
                           task.failure ? task.failure->kind : name_of(task.status)));
  }
}

TaskProgress progress_of(const Lab& lab, const Task& task) {
  const fs::path file = lab.folder / task.file_name();
  if (!fs::is_regular_file(file)) {
    return {task.is_optional() ? "not started" : "its file is missing"};
  }
  const std::string source = decode_text(read_file(file)).value_or("");
  std::string version;
  std::string verdict;
  int score = 0;
  read_note(note_file(lab.name, task.name, "verdict")) >> version >> score >> verdict;

  if (version != version_of(lab.version, source)) {
    return {not_started_line(source) > 0 ? "not started" : "to be checked"};
  }
  if (verdict == "not-started") return {"not started"};
  const TaskResult points{
      .name = {}, .max_score = task.points, .course_points = task.course_points};
  if (verdict == "passed") return {"done", points.worth(), true};
  return {verdict == "over-budget" ? "over budget" : "fails: " + verdict, points.scaled(score)};
}

std::size_t ask_for_hint(const Lab& lab, const Task& task) {
  const fs::path file = note_file(lab.name, task.name, "hints");
  std::size_t asked = 0;
  read_note(file) >> asked;
  write_file(file, std::to_string(++asked));
  return asked;
}

}  // namespace gpulab::cli
