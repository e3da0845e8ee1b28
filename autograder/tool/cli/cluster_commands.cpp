// Grading beyond one machine's processors: on a cluster, on GPUs, and on Gradescope.
#include "cli/command_spec.hpp"
#include "cli/commands.hpp"
#include "cli/handout_commands.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
namespace {

int run_export(const Invocation& call) {
  require_whole_course(tool::source_root(), call.command);
  prepare_classroom();
  return delegate("gpulab-gradescope", "the exporter", call);
}

}  // namespace

std::vector<CommandSpec> cluster_commands() {
  return {{"export",
           instructors,
           "Write a lab's autograder for Gradescope",
           {{.name = "PLATFORM",
             .type = "",
             .help = "Whose autograder to write",
             .required = true,
             .choices = {"gradescope"}},
            {"LAB", "", "A lab's number, name or folder", true},
            {"--out", "FILE", "By default, NN-name-gradescope.zip"},
            {"--course", "FILE", "Weights, hidden tests and voided tests"},
            {.name = "--memory",
             .type = "MB",
             .help = "The assignment's memory; by default 768",
             .least = 256,
             .most = 1 << 20},
            {.name = "--minutes",
             .type = "N",
             .help = "The assignment's time limit; by default 10",
             .least = 1,
             .most = 1440},
            {.name = "--seed",
             .type = "N",
             .help = "By default, a secret one is drawn",
             .most = largest_seed}},
           run_export,
           "See docs/clusters.md."}};
}

std::vector<OptionSpec> cluster_options() {
  return {{.name = "--device",
           .type = "NAME",
           .help = "With gpu, tests run on a GPU too, and speed points are timed",
           .choices = {"sim", "gpu"}},
          {"--slurm", "", "Grade as a Slurm job array"},
          {.name = "--sbatch",
           .type = "OPTIONS",
           .help = "More for sbatch, as in \"--partition=short --time=10\"",
           .repeated = true}};
}

}  // namespace gpulab::cli
