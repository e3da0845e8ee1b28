// Grades a class as a Slurm job array.
//
// The tasks and the submitter share a folder, .slurm/, among the results:
//   settings        what the job was submitted for, so that a rerun knows whether to wait for it
//   job-N/          one submission to Slurm: the plan, students' files, the script and the logs
//   done/KEY/       a results folder that holds one student, and that appears all at once
// Only the submitter writes to the results themselves, so a stray task can spoil nothing.
#pragma once

#include <cstddef>
#include <vector>

#include "classroom/grade/class_grader.hpp"

namespace gpulab::classroom {

/// Stores the submissions' results, and returns their grades in order.
std::vector<Grade> mark_on_slurm(const ClassGrader& grader,
                                 const std::vector<Submission>& submissions,
                                 const ResultsFolder& results);

/// Writes what so many tasks need into the job's folder. Task t gets every submission whose place
/// leaves t when it is divided by `tasks`.
void write_slurm_plan(const ClassGrader& grader, const std::vector<Submission>& submissions,
                      std::size_t tasks, const fs::path& job);

/// What one task of the array does. Returns its exit status.
int run_slurm_task(const fs::path& job, std::size_t task);

/// The name, under done/, of the result with this key.
inline std::string slurm_result_name(const std::string& key) { return tool::Key().add(key).text(); }

/// In a job's folder: why a task could not begin to mark.
inline constexpr const char* slurm_error_file = "error";

}  // namespace gpulab::classroom
