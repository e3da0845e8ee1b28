// The list of gpulab's commands, and the program that runs each.
#pragma once

namespace gpulab::cli {

/// Runs the command that main()'s arguments name, and returns its exit status.
int dispatch(int argc, char** argv);

}  // namespace gpulab::cli
