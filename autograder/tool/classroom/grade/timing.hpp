// Times a student's task for its speed points, as `bench` would, but wherever its tests ran.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/lab.hpp"
#include "grading/venue.hpp"

namespace gpulab::classroom {

struct Timed {
  double share = 0;  ///< Of the task's speed points.
  bool is_measured = false;
  std::string account = {};  ///< For the student: each ratio and its target, or why there is none.
};

/// `source` is the task's file. Throws an Error for what is not its fault.
Timed time_task(const grading::Lab& lab, const grading::Task& task, const std::string& source,
                const grading::Gpu& gpu, const grading::Runner& run,
                const std::filesystem::path& scratch);

}  // namespace gpulab::classroom
