// What the build folder remembers of a student: the seed, the last verdicts, the hints seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "grading/lab.hpp"
#include "grading/results.hpp"

namespace gpulab::cli {

/// Drawn once for a build folder, so that students get different inputs but results can be cached.
std::uint32_t default_seed();

/// Notes the verdicts on the student's own work, in labs/.
void remember(const tool::CheckResult& result);

struct TaskProgress {
  std::string state;  ///< In a few words.
  double score = 0;   ///< In the course's points.
  bool done = false;
};

/// From the task's file and its last verdict; nothing is compiled.
TaskProgress progress_of(const tool::Lab& lab, const tool::Task& task);

/// Notes that one more hint has been asked for, and returns how many that makes.
std::size_t ask_for_hint(const tool::Lab& lab, const tool::Task& task);

}  // namespace gpulab::cli
