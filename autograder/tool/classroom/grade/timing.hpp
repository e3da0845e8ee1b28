// Times a student's task for its speed points, as `bench` would, but wherever its tests ran.
#pragma once

#include <string>

#include "grading/lab.hpp"
#include "toolchain/execution_context.hpp"

namespace gpulab::classroom {

struct Timed {
  double share = 0;  ///< Of the task's speed points.
  bool is_measured = false;
  std::string account = {};  ///< For the student: each ratio and its target, or why there is none.
};

/// `source` is the task's file. Throws an Error for what is not its fault.
Timed time_task(const tool::Lab& lab, const tool::Task& task, const std::string& source,
                const tool::Gpu& gpu, const tool::Runner& run, const fs::path& scratch);

}  // namespace gpulab::classroom
