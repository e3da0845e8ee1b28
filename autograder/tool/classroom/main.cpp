// gpulab-classroom COMMAND NAME=VALUE... The gpulab tool checks the command line and starts this.
#include "base/error.hpp"
#include "base/helper_program.hpp"
#include "classroom/grade/grade_command.hpp"
#include "classroom/marks/gradebook_command.hpp"
#include "classroom/slurm/slurm_grader.hpp"

namespace gpulab::classroom {
namespace {

int dispatch(tool::Invocation& call) {
  const std::string& command = call.command;
  auto& given = call.values;
  if (command == "gradebook") {
    if (!given.contains("course") || !given.contains("out"))
      throw tool::Error("--course and --out cannot be empty");
    return gradebook_command({given["course"], given["out"], given["gradebook"], given["column"]});
  }
  if (command == "slurm-task") return run_slurm_task(given["job"], std::stoul(given["task"]));
  if (command != "grade") throw tool::Error("use `gpulab grade` or `gpulab gradebook`");
  if (!given.contains("submissions") || !given.contains("out")) {
    throw tool::Error("SUBMISSIONS and --out cannot be empty");
  }
  GradeOptions options;
  options.lab = given["lab"];
  options.submissions = given["submissions"];
  options.out = given["out"];
  options.gradebook = given["gradebook"];
  options.mapping = given["mapping"];
  options.course_file = given["course"];
  options.column = given["column"];
  options.device = given["device"];
  if (given.contains("platform")) options.platform = platform_called(given["platform"]);
  if (given.contains("seed")) options.seed = std::stoul(given["seed"]);
  options.student = given["student"];
  options.preview = given.contains("preview");
  options.keep_higher = given.contains("keep-higher");
  options.marking = marking_options(given);
  return grade_command(options);
}

}  // namespace
}  // namespace gpulab::classroom

int main(int argc, char** argv) {
  return gpulab::tool::helper_main(argc, argv, gpulab::classroom::dispatch);
}
