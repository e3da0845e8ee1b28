#include "lint.hpp"

#include <cstdlib>

namespace gpulab::verilog {
namespace {

/// From "%Error: FILE:LINE:COLUMN: MESSAGE", with or without the place.
std::string message_of(const std::string& line, const std::string& file) {
  const std::size_t place = line.find(": " + file + ':');
  const std::size_t colon = line.find(": ", place == line.npos ? 0 : place + 2);
  return colon == line.npos ? line : line.substr(colon + 2);
}

int number_after(const std::string& line, const std::string& word) {
  const std::size_t at = line.find(word);
  return at == line.npos ? 0 : std::atoi(line.c_str() + at + word.size());
}

/// Empty unless the line is a warning that could explain a wrong result.
std::string suspicion_in(const std::string& line, const std::string& file) {
  if (line.starts_with("%Warning-UNDRIVEN") || line.starts_with("%Warning-SELRANGE")) {
    return message_of(line, file);
  }
  if (!line.starts_with("%Warning-WIDTH") || !mentions(line, "Operator ASSIGN")) return "";
  const int given = number_after(line, " generates ");
  const int kept = number_after(line, " expects ");
  if (given <= kept) return "";
  return "this keeps " + std::to_string(kept) + " of " + std::to_string(given) + " bits";
}

Fault error_from(const std::string& line, const Source& source) {
  if (mentions(line, "top-module") || mentions(line, "No top level module")) {
    return {"compile-error", "there is no module `" + source.module() + "`",
            "The task's module must keep its name."};
  }
  Fault fault("compile-error", message_of(line, source.file), {}, lines_named(line, source.file));
  if (mentions(line, "Cannot find file containing module")) {
    fault.advice = "Define it in this file. The chip's own cells are inferred, and never named.";
  } else if (mentions(line, "PROCASSWIRE")) {
    fault.advice = "What an `always` block assigns must be a `reg`. An output may be one too.";
  } else if (mentions(line, "syntax error")) {
    fault.advice =
        "Also check the code just before it. SystemVerilog's keywords, such as `bit`, cannot be "
        "names.";
  }
  return fault;
}

}  // namespace

std::vector<Suspicion> lint(const ScratchDir& scratch_dir, const Source& source,
                            const Args& parts) {
  Args arguments = {"--lint-only",      "-Werror-IMPLICIT", "-Wwarn-UNDRIVEN", "-Wno-BLKANDNBLK",
                    "-Wno-BLKLOOPINIT", "--top-module",     source.module(),   source.file};
  arguments.insert(arguments.end(), parts.begin(), parts.end());
  const ToolRun run = scratch_dir.run_verilator(arguments);
  std::vector<Suspicion> suspicions;
  for (const std::string& line : lines_of(run.log)) {
    if (!run.succeeded && line.starts_with("%Error")) throw error_from(line, source);
    const std::vector<int> places = lines_named(line, source.file);
    const std::string message = suspicion_in(line, source.file);
    if (!message.empty() && !places.empty()) suspicions.push_back({places.front(), message});
  }
  if (!run.succeeded) throw Fault("compile-error", "Verilator ran out of time or memory");
  return suspicions;
}

}  // namespace gpulab::verilog
