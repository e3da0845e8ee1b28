#include "cli/command_spec.hpp"

namespace gpulab::cli {

std::vector<CommandSpec> handout_commands() { return {}; }

}  // namespace gpulab::cli
