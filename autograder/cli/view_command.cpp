#include "cli/command_spec.hpp"

namespace gpulab::cli {

std::vector<CommandSpec> view_commands() { return {}; }

}  // namespace gpulab::cli
