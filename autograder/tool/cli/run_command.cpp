// gpulab run
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/counter_table.hpp"
#include "cli/feedback.hpp"
#include "grading/result_json.hpp"
#include "reports/estimates.hpp"
#include "reports/page.hpp"
#include "toolchain/vocabulary.hpp"

namespace gpulab::cli {
using namespace tool;

void RunOptions::declare(Parser& parser) {
  parser.command("run", students, "Run a CUDA program on the simulator");
  parser.several("FILE", settings.files, "The program's .cu, .cpp and .c files").required();
  parser.repeated("-I", "DIR", settings.include_folders, "Look for headers here too");
  parser.repeated("-D", "NAME[=VALUE]", settings.definitions, "Define a macro");
  parser.repeated("-l", "NAME", settings.libraries, "Link a library");
  parser.repeated("-L", "DIR", settings.library_folders, "Look for libraries here too");
  parser.flag("--fopenmp", settings.openmp, "Use OpenMP. One dash will do");
  parser.choice("--gpu", card_names(), settings.gpu, "Simulate this card");
  parser.text("--arch", "sm_NN", settings.architecture,
              "Build for this architecture. One dash will do");
  parser.flag("--counters", counters, "Show the counted work of each launch and line");
  parser.flag("--fast", settings.fast,
              "Use all cores, and skip the checks for races and uninitialized reads");
  parser.flag("--gdb", settings.gdb, "Build for debugging and start gdb");
  parser.number("--seed", settings.seed, 0, largest_seed, "Shuffle the order of blocks and warps");
  parser.number("--max-steps", settings.max_steps, 1, 1'000'000'000'000'000,
                "Report an infinite loop after this many steps in one block");
  parser.number("--timeout", settings.timeout_seconds, 1, seconds_per_day, "Stop after N seconds");
  parser.text("--json", "FILE", json, "Write the results as JSON");
  parser.text("--report", "FILE.html", report,
              "Write a page with the findings and each line's cost");
  parser.rest(settings.arguments);
  parser.footer("Arguments after -- are passed to the program.");
}

int run_command(const RunOptions& options) {
  require_outputs({options.json, options.report});
  RunSettings settings = options.settings;
  settings.count = options.counters || !options.json.empty() || !options.report.empty();
  if (settings.gdb && (settings.count || settings.timeout_seconds > 0)) {
    throw Error("--gdb cannot be used with --counters, --json, --report or --timeout");
  }
  const RunResult result = run_standalone(settings);

  const Style style = Style::of(stderr);
  const bool compiled = !result.failure || result.failure->kind != "compile-error";
  if (options.counters && compiled) fmt::print(stderr, "{}", counter_table(result.launches, style));
  if (!has_error(result.findings))
    fmt::print(stderr, "{}", printable(reports::estimate_summary(result.timeline)));
  const std::string feedback = run_feedback(result, style);
  fmt::print(stderr, "{}", feedback);
  if (feedback.empty() && result.exit_code != 0) {
    fmt::print(stderr, "gpulab: the program exited with status {}\n", result.exit_code);
  }
  if (settings.fast && compiled) {
    fmt::print(stderr, "gpulab: with --fast, races and uninitialized reads were not checked\n");
  }
  if (!options.json.empty()) write_file(options.json, json_text(result));
  if (!options.report.empty()) write_file(options.report, reports::run_page(result));
  return result.exit_code != 0 || has_error(result.findings) ? 1 : 0;
}

}  // namespace gpulab::cli
