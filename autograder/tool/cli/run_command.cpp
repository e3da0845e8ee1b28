// gpulab run
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/counter_table.hpp"
#include "cli/feedback.hpp"
#include "grading/result_json.hpp"
#include "reports/page.hpp"

namespace gpulab::cli {
using namespace tool;

int run_command(const RunOptions& options) {
  require_outputs({options.json, options.report});
  RunSettings settings = options.settings;
  settings.count = options.counters || !options.json.empty() || !options.report.empty();
  if (settings.gdb && (settings.count || settings.timeout_seconds > 0)) {
    throw Error("--gdb does not go with --counters, --json, --report or --timeout");
  }
  const RunResult result = run_standalone(settings);

  const Style style = Style::of(stderr);
  const bool compiled = !result.failure || result.failure->kind != "compile-error";
  if (options.counters && compiled) fmt::print(stderr, "{}", counter_table(result.launches, style));
  const std::string feedback = run_feedback(result, style);
  fmt::print(stderr, "{}", feedback);
  if (feedback.empty() && result.exit_code != 0) {
    fmt::print(stderr, "gpulab: the program exited with status {}\n", result.exit_code);
  }
  if (!options.json.empty()) write_file(options.json, json_text(result));
  if (!options.report.empty()) write_file(options.report, reports::run_page(result));
  return result.exit_code != 0 || has_error(result.findings) ? 1 : 0;
}

}  // namespace gpulab::cli
