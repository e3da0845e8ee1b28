// gpulab-handout, which runs init, pack, update, release and new-lab for gpulab.
#include "handout/commands.hpp"

int main(int argc, char** argv) {
  using namespace gpulab::handout;
  using gpulab::cli::subcommand;
  return gpulab::cli::run_program(
      {argv + 1, argv + argc},
      {subcommand(init_command), subcommand(pack_command), subcommand(update_command),
       subcommand(release_command), subcommand(new_lab_command)});
}
