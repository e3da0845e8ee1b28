// The instructors' commands. Their work is done by a program that students never have to build.
#include "cli/command_spec.hpp"
#include "cli/commands.hpp"
#include "cli/handout_commands.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {
namespace {

CommandSpec grade_spec() {
  CommandSpec grade{
      "grade",
      instructors,
      "Grade a class, from a folder or a platform's export",
      {{"LAB", "", "A lab's number, name or folder", true},
       {"SUBMISSIONS", "", "An export, or a folder with a folder or archive for each student",
        true},
       {"--out", "DIR", "Write the results here, or resume from here", true},
       {"--gradebook", "FILE", "Fill in the platform's gradebook or worksheet"},
       {"--column", "TITLE", "The gradebook's column for this lab"},
       {"--mapping", "FILE", "A CSV that says whose or which a file is"},
       {"--course", "FILE", "Weights, hidden and voided tests, deadlines, the roster"},
       {"--student", "ID", "Grade this student again, from the export or from new work"},
       {"--preview", "", "Show whose score would change, and change nothing"},
       {"--keep-higher", "", "Nobody's mark goes down by this regrade, now or later"},
       {.name = "--platform",
        .type = "NAME",
        .help = "By default, the files' names decide",
        .choices = {"canvas", "moodle", "blackboard", "brightspace", "gradescope", "folders"}},
       {.name = "--jobs",
        .type = "N",
        .help = "Grade this many students at once",
        .least = 1,
        .most = 1024},
       {.name = "--seed",
        .type = "N",
        .help = "By default, a secret one is drawn",
        .most = largest_seed},
       {"--no-sandbox", "", "Run students' code with your own rights"}},
      run_classroom,
      "Exit status: 0, everyone got a score; 1, a score awaits you, or some work or\n"
      "score found no owner; 2, wrong usage or a fault of the grader.\n"
      "DIR keeps --course, --gradebook, --column, --mapping and --device for later runs;\n"
      "`none` drops a file. See docs/grading.md and docs/marks.md."};
  for (const OptionSpec& option : cluster_options()) grade.options.push_back(option);
  return grade;
}

CommandSpec gradebook_spec() {
  return {"gradebook",
          instructors,
          "Merge the graded labs into final marks",
          {{"--course", "FILE", "The course file, which lists the labs and their results", true},
           {"--out", "DIR", "Write final.csv and import.csv here", true},
           {"--gradebook", "FILE", "Fill in the platform's gradebook or worksheet"},
           {"--column", "TITLE", "The gradebook's column for the final mark"}},
          run_classroom,
          "Exit status: 0, all is well; 1, some work or mark found no owner; 2, wrong usage, or\n"
          "someone has no score yet, and nothing was written. See docs/marks.md."};
}

}  // namespace

void prepare_classroom() { tool::make_ready({.packages = {"grade"}}); }

int run_classroom(const Invocation& call) {
  require_whole_course(tool::source_root(), call.command);
  prepare_classroom();
  return delegate("gpulab-classroom", "the class grader", call);
}

std::vector<CommandSpec> classroom_commands() { return {grade_spec(), gradebook_spec()}; }

}  // namespace gpulab::cli
