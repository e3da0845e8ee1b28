// The commands of gpulab-handout. Each returns the exit status, or throws an Error for status 2.
#pragma once

#include "cli/handout_commands.hpp"
#include "handout/assignments.hpp"

namespace gpulab::handout {

int init_command(const cli::InitOptions& options);
int release_command(const cli::ReleaseOptions& options);
int release_assigned(const cli::ReleaseOptions& options, const Assignments& assignments);
int update_command(const cli::UpdateOptions& options);
int pack_command(const cli::PackOptions& options);
int new_lab_command(const cli::NewLabOptions& options);

}  // namespace gpulab::handout
