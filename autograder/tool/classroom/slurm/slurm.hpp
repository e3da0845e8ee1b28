// The few things that the grader asks of Slurm, through its commands.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::classroom::slurm {

/// Throws an Error unless Slurm's commands are here, and these options for sbatch leave alone what
/// the grader must set itself.
void require_usable(const std::string& sbatch_options);

/// The most tasks that one array may have. Zero if the cluster allows no arrays.
std::size_t largest_array();

struct Job {
  std::string name;
  fs::path folder;                   ///< It runs here, where its script and logs are kept.
  std::vector<std::string> command;  ///< Each task adds its number, from 0.
  std::size_t tasks = 1;
  bool gpu = false;
  std::string sbatch_options = {};

  fs::path log(std::size_t task) const;
};

/// Returns the job's id. Throws an Error with sbatch's words if it is refused.
std::string submit(const Job& job);

struct Queue {
  bool is_empty = true;
  std::string reason = {};  ///< Why it waits, if no task of it is running.
};

/// The state of the user's jobs of that name. Throws an Error if Slurm does not answer.
Queue queue(const std::string& name);

void cancel(const std::string& name);

}  // namespace gpulab::classroom::slurm
