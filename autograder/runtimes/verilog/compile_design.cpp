// Usage: compile-design FILE.v OBJECT-OR-LIBRARY...
// Links a design's simulation to its tests, as `program`. Errors are worded as g++ words them, and
// findings go to the file `events`.
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "elaborate.hpp"
#include "gpulab/harness/events.hpp"
#include "verilate.hpp"

using namespace gpulab::verilog;

namespace {

void build(const Source& source, const Args& tests) {
  const ScratchDir scratch_dir;
  // Without a model, the tests say "not started".
  Args arguments;
  if (elaborate(scratch_dir, source) == 0) arguments = verilate(scratch_dir, source.module());
  arguments.insert(arguments.end(), tests.begin(), tests.end());
  arguments.insert(arguments.end(), {quick_option(), "-o", "../program"});
  run_compiler(scratch_dir, arguments);
}

void print_error(const Fault& fault, const Source& source) {
  const Args lines = lines_of(source.text);
  const std::size_t line = fault.lines.empty() ? 0 : fault.lines.front();
  const std::string place = line > 0 ? source.file + ':' + std::to_string(line) : source.file;
  std::printf("%s: error: %s\n", place.c_str(), fault.what());
  if (line > 0 && line <= lines.size()) std::printf("%5zu | %s\n", line, lines[line - 1].c_str());
  std::printf("%s\n", fault.advice.c_str());
}

void report(const Fault& fault, const Source& source) {
  harness::Finding finding{fault.kind, fault.what(), fault.advice};
  for (const int line : fault.lines) finding.places.push_back({source.file, line});
  setenv("GPULAB_EVENTS", "events", 1);
  harness::report_finding(finding);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: compile-design FILE.v OBJECT-OR-LIBRARY...\n", stderr);
    return 2;
  }
  Source source;
  try {
    source = Source::load(argv[1]);
    build(source, {argv + 2, argv + argc});
    return 0;
  } catch (const Fault& fault) {
    if (fault.kind == "compile-error") {
      print_error(fault, source);
    } else {
      report(fault, source);
    }
    return 1;
  } catch (const std::exception& error) {
    // Grading blames the machine, and not the student, for a compiler that a signal ends.
    std::fprintf(stderr, "%s\n", error.what());
    std::raise(SIGTERM);
    return 2;
  }
}
