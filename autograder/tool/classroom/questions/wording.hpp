// Puts what the simulator saw into questions and answers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/questions/question.hpp"
#include "classroom/questions/trace.hpp"

namespace gpulab::classroom {

/// A launch in one of a task's tests.
struct Subject {
  const tool::Task& task;
  const std::string& test;
  const TracedLaunch& launch;
};

/// On sectors, banks, threads and counts, with the best of each kind first. `twin` is the same
/// launch with other values and its warps in another order. What differs there cannot be worked out
/// from the code, and is not asked. Nor is any line but those in `own`.
std::vector<Question> launch_questions(const Subject& subject, const TracedLaunch& twin,
                                       const Excerpt& own);

/// On the launches, copies and library calls in a test's first call of the task. `twin` is as
/// above.
std::vector<Question> host_questions(const Trace& trace, const Trace& twin, const Excerpt& code);

/// `error` is what came of deleting the barrier.
Question barrier_question(const Subject& subject, int line, const tool::Finding& error);

/// For a launch that has an estimate.
Question limit_question(const Subject& subject);

/// Nothing unless the task failed with a finding in its own file.
std::optional<Question> fault_question(const tool::TaskResult& result);

}  // namespace gpulab::classroom
