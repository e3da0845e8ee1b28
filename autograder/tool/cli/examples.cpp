#include "cli/examples.hpp"

#include <fmt/format.h>

#include <string_view>

#include "cli/terminal.hpp"

namespace gpulab::cli {
namespace {

struct Example {
  std::string_view line;  ///< It starts with the command.
  std::string_view purpose;
  bool is_first_step = false;  ///< The tool's own help shows it too.
};

constexpr Example examples[] = {
    {"init ~/gpulab-labs", "Make a workspace, then go there with cd", true},
    {"list", "See the labs", true},
    {"list 03", "See one lab's tasks"},
    {"check 01", "Score every task of lab 01"},
    {"check 01 multiply --watch", "Score one task each time you save", true},
    {"check 01 multiply --gdb", "Open its first failing test in gdb"},
    {"check reductions --report cost.html", "Also write a page with each line's cost"},
    {"hint 01", "Get a hint for the first task that is not done", true},
    {"hint 03 sum_shared", "Get one for a task of your choice"},
    {"run my_kernel.cu", "Look for races and bad addresses in a CUDA program", true},
    {"run my_kernel.cu --counters -- 1024", "Count its work, and give it an argument"},
    {"run main.cpp kernels.cu -lcublas --gpu a100", "Run several files on a simulated A100"},
    {"exec make", "Build another project for the simulator"},
    {"exec cmake -B build-sim", "Set up a CMake project for it"},
    {"exec --fast ./program 4096", "Run such a program without the slow checks"},
    {"doctor", "Find out which labs and devices are ready"},
    {"bench 03", "Time your work on lab 03"},
    {"bench --solution --json times.json", "Time every reference solution"},
    {"study", "Measure every platform here, and write study-report/"},
    {"study --redraw --costs prices.toml", "Rebuild the report with your own prices"},
    {"view 12", "Open the lab's window"},
    {"view 13 --out scene.png", "Save its picture instead"},
    {"notes", "Build the site, and say where it is"},
    {"notes --out ../site", "Write it into a folder of your choice"},
    {"notes --solutions --out ../staff", "Add the solutions, in a site for the staff"},
    {"notes --labs 01-03,40", "Take only three labs, and one that you wrote"},
    {"pack 01 --author s1024", "Write the archive to hand in", true},
    {"pack 01 --author s1024 --author s2048", "Hand in as a pair"},
    {"update ~/Downloads/week4.zip", "Get new labs and fixes"},
    {"update --dry-run", "Preview an update from the same place as last time"},
    {"release ../handout --labs 01-05", "Write the first five labs into a folder"},
    {"release ../handout --course course.toml --ci gitlab", "With your deadlines, and a workflow"},
    {"release week4.zip --labs 01-05,08", "Write one file to upload"},
    {"grade 01 submissions.zip --out graded/01", "Grade a platform's export"},
    {"grade 01 late.zip --out graded/01 --student 1042", "Grade one student's new work"},
    {"gradebook --course course.toml --out final", "Write final/final.csv"},
    {"export gradescope 01 --course course.toml", "Write lab 01's bundle, with your weights"},
    {"new-lab 40-windows --title \"Sliding windows\" --task window_sums",
     "Start from the scaffold"},
    {"new-lab autumn-reductions --from 03", "Start from a copy of lab 03"},
    {"test", "Run every test"},
    {"test 03", "Run one lab's"},
    {"test -- -R cli", "Run those whose names match"},
    {"prove 03", "Try the solution, the skeleton and every mistake"},
    {"skeleton 03", "Bring labs/ up to date after editing a solution"},
};

}  // namespace

std::string examples_of(const std::string& command) {
  std::string text;
  for (const auto& [line, purpose, is_first_step] : examples) {
    if (command.empty() ? is_first_step : line.substr(0, line.find(' ')) == command) {
      text += fmt::format("\n  # {}\n  {} {}", purpose, own_command(), line);
    }
  }
  return text.empty() ? text : "Examples:" + text;
}

}  // namespace gpulab::cli
