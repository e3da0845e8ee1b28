#include "cli/classroom_commands.hpp"

namespace gpulab::cli {

void GradeOptions::declare(Parser& parser) {
  parser.command("grade", instructors, "Grade a class, from a folder or a platform's export");
  parser.lab(lab).required();
  parser
      .text("SUBMISSIONS", "", submissions,
            "An export, or a folder with a folder or archive for each student")
      .required();
  parser.text("--out", "DIR", out, "Write the results here, or resume from here").required();
  parser.text("--gradebook", "FILE", gradebook, "Fill in the platform's gradebook or worksheet");
  parser.text("--column", "TITLE", column, "The gradebook's column for this lab");
  parser.text("--mapping", "FILE", mapping, "A CSV that gives a file's student or task");
  parser.text("--course", "FILE", course_file,
              "Weights, hidden and voided tests, deadlines, the roster");
  parser.text("--student", "ID", student,
              "Grade this student again, from the export or from new work");
  parser.flag("--preview", preview, "Show whose score would change, and change nothing");
  parser.flag("--keep-higher", keep_higher,
              "Do not let this regrade lower anyone's mark, now or later");
  parser.choice("--platform",
                {"canvas", "moodle", "blackboard", "brightspace", "gradescope", "folders"},
                platform, "By default, the files' names decide");
  parser.number("--jobs", jobs, 1, 1024, "Grade this many students at once");
  parser.number("--seed", seed, 0, largest_seed, "By default, a secret random one");
  parser.flag("--no-sandbox", no_sandbox, "Run students' code with your own permissions");
  parser.choice("--device", {"sim", "gpu"}, device,
                "With gpu, tests run on a GPU too, and speed points are timed");
  parser.flag("--slurm", slurm, "Grade as a Slurm job array");
  parser.repeated("--sbatch", "OPTIONS", sbatch,
                  "Extra options for sbatch, as in \"--partition=short --time=10\"");
  parser.footer(
      "Exit status: 0, everyone got a score; 1, a score needs your action, or some work or\n"
      "score matches no student; 2, wrong usage or a grader error.\n"
      "DIR keeps --course, --gradebook, --column, --mapping and --device for later runs;\n"
      "`none` drops a file. See docs/grading.md and docs/marks.md.");
  parser.refuse_if([this] { return submissions.empty() || out.empty(); },
                   "SUBMISSIONS and --out cannot be empty");
  parser.refuse_if([this] { return !slurm && !sbatch.empty(); }, "--sbatch needs --slurm");
}

void GradebookOptions::declare(Parser& parser) {
  parser.command("gradebook", instructors, "Merge the graded labs into final marks");
  parser
      .text("--course", "FILE", course_file,
            "The course file, which lists the labs and their results")
      .required();
  parser.text("--out", "DIR", out, "Write final.csv and import.csv here").required();
  parser.text("--gradebook", "FILE", gradebook, "Fill in the platform's gradebook or worksheet");
  parser.text("--column", "TITLE", column, "The gradebook's column for the final mark");
  parser.footer(
      "Exit status: 0, success; 1, some work or mark matches no student; 2, wrong usage, or\n"
      "someone has no score yet, and nothing was written. See docs/marks.md.");
  parser.refuse_if([this] { return course_file.empty() || out.empty(); },
                   "--course and --out cannot be empty");
}

void ExportOptions::declare(Parser& parser) {
  parser.command("export", instructors, "Write a lab's autograder for Gradescope");
  parser.choice("PLATFORM", {"gradescope"}, platform, "Whose autograder to write");
  parser.lab(lab).required();
  parser.text("--out", "FILE", out, "By default, NN-name-gradescope.zip");
  parser.text("--course", "FILE", course_file, "Weights, hidden tests and voided tests");
  parser.choice("--image", {"ubuntu-22.04", "debian-13"}, image,
                "Gradescope's default, or one that you build with Docker");
  parser.number("--memory", megabytes, 256, 1 << 20, "The assignment's memory; by default 768");
  parser.number("--minutes", minutes, 1, 1440, "The assignment's time limit; by default 10");
  parser.number("--seed", seed, 0, largest_seed, "By default, a secret random one");
  parser.footer("See docs/clusters.md.");
}

}  // namespace gpulab::cli
