#include "cli/dispatch.hpp"

int main(int argc, char** argv) { return gpulab::cli::dispatch(argc, argv); }
