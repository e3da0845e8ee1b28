// gpulab-classroom, which runs grade, gradebook, export and `release --course` for gpulab. Slurm's
// jobs and the scripts of a Gradescope bundle start it too, with commands of their own.
#include "classroom/commands.hpp"
#include "classroom/gradescope/bundle.hpp"
#include "classroom/slurm/slurm_grader.hpp"
#include "handout/commands.hpp"

namespace gpulab::classroom {
namespace {

constexpr const char* for_scripts = "For scripts";

int release_command(const cli::ReleaseOptions& options) {
  return handout::release_assigned(options,
                                   load_assignments(options.course_file, tool::current_course()));
}

struct SlurmTaskOptions {
  fs::path job;
  std::size_t task = 0;

  void declare(cli::Parser& parser) {
    parser.command("slurm-task", for_scripts, "Grade one task's share of a job array");
    parser.text("JOB", "", job, "The job's folder").required();
    parser.number("TASK", task, 0, INT32_MAX, "The task's number").required();
  }
};

int slurm_task_command(const SlurmTaskOptions& options) {
  return run_slurm_task(options.job, options.task);
}

struct BundleOptions {
  std::string step;
  fs::path source;

  void declare(cli::Parser& parser) {
    parser.command("gradescope", for_scripts, "Run a step of a Gradescope bundle");
    parser.choice("STEP", {"prepare", "grade"}, step, "That of setup.sh, or of run_autograder");
    parser.text("SOURCE", "", source, "The unpacked bundle").required();
  }
};

int bundle_command(const BundleOptions& options) {
  const fs::path source = canonical(options.source);
  return options.step == "prepare" ? gradescope::prepare(source) : gradescope::grade(source);
}

}  // namespace
}  // namespace gpulab::classroom

int main(int argc, char** argv) {
  using namespace gpulab::classroom;
  using gpulab::cli::subcommand;
  return gpulab::cli::run_program(
      {argv + 1, argv + argc}, {subcommand(grade_command), subcommand(gradebook_command),
                                subcommand(gradescope::export_bundle), subcommand(release_command),
                                subcommand(slurm_task_command), subcommand(bundle_command)});
}
