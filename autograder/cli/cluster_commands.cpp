// Grading beyond one machine's processors: on a cluster, on GPUs, and on Gradescope.
#include "cli/command_spec.hpp"

namespace gpulab::cli {

std::vector<CommandSpec> cluster_commands() { return {}; }

std::vector<OptionSpec> cluster_options() { return {}; }

}  // namespace gpulab::cli
