// Turns what simulation and synthesis saw into the harness's failures, findings and counts.
#include <cmath>

#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/events.hpp"
#include "gpulab/harness/verilog.hpp"
#include "gpulab/task_file.hpp"
#include "lint.hpp"
#include "sanitize_source.hpp"
#include "synthesis.hpp"

/// A skeleton's program is linked without it.
extern "C" [[gnu::weak]] gpulab::verilog::Model* gpulab_make_model(gpulab::verilog::PowerUp, int);

namespace harness {
namespace {

using gpulab::verilog::Fault;
using gpulab::verilog::Source;

constexpr std::size_t most_suspicions = 3;
constexpr std::size_t most_path_lines = 4;

std::uint64_t counted_cycles = 0;

void warn(const Fault& fault, const char* note = "") {
  Finding finding{fault.kind, fault.what(), fault.advice, {}, false};
  for (const int line : fault.lines) finding.places.push_back({task_file(), line, note});
  report_finding(finding);
}

/// The task's file, as the tools read it.
Source sanitized_task() {
  Source source = Source::load(task_file());
  const gpulab::verilog::SanitizedSource sanitized = gpulab::verilog::sanitize_source(source.text);
  if (!sanitized.printing_lines.empty()) {
    warn({"ignored-print", "hardware cannot print, so this was left out",
          "The waveform of a failed test has every signal.", sanitized.printing_lines});
  }
  source.text = sanitized.text;
  return source;
}

Failure failure_for(const Fault& fault, const Source& source) {
  Failure failure{fault.kind, fault.what(), fault.details};
  if (!fault.advice.empty()) failure.details.push_back(fault.advice);
  const gpulab::verilog::ScratchDir scratch_dir;
  scratch_dir.write(source.file, source.text);
  auto suspicions = gpulab::verilog::lint(scratch_dir, source);
  if (suspicions.size() > most_suspicions) suspicions.resize(most_suspicions);
  for (const auto& [line, message] : suspicions) {
    failure.details.push_back("Perhaps " + source.file + ':' + std::to_string(line) + ": " +
                              message);
  }
  return failure;
}

void require_started() {
  if (gpulab_make_model == nullptr) fail({not_started_kind, "not started"});
  ++current_case().record.assertions;
}

gpulab::verilog::Resources task_resources(double megahertz) {
  try {
    return gpulab::verilog::Design({Source::load(task_file())}).synthesise(megahertz);
  } catch (const gpulab::CompileError&) {
    // It did compile, under the compiler's wider limits.
    return gpulab::verilog::misfit({}, "Yosys ran out of time or memory", "");
  }
}

void warn_if_slow(gpulab::verilog::Resources resources, double megahertz) {
  if (resources.megahertz >= megahertz) return;
  const auto nanoseconds = [](double rate) {
    const long tenths = std::lround(1e4 / rate);
    return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + " ns";
  };
  if (resources.longest_path.size() > most_path_lines) {
    resources.longest_path.resize(most_path_lines);
  }
  warn({"slow-path",
        "the longest path between registers takes " + nanoseconds(resources.megahertz) +
            ", and a cycle has " + nanoseconds(megahertz),
        "", resources.longest_path},
       "it passes this signal");
}

}  // namespace

void require_device() {}
std::optional<Failure> call_and_wait(Call task) { return call_and_catch(task); }
void begin_counting() { counted_cycles = 0; }
std::optional<Failure> find_host_work(const RunOptions&) { return std::nullopt; }

void end_counting(const std::string& section, std::size_t elements) {
  report_section(section, elements, {{"cycles", counted_cycles}});
}

namespace verilog {

void expect_streams(const std::vector<Job>& jobs, Steady steady, PowerUp power_up) {
  require_started();
  for (const Job& job : jobs) {
    if (job.input.size() == 0 || job.expected.size() != job.input.size()) {
      give_up("a job needs some input, and an expected item for each of its items");
    }
  }
  static const Source source = sanitized_task();
  std::uint64_t cycles = 0;
  try {
    cycles = simulate(gpulab_make_model, jobs, {power_up, steady, "waveform.vcd"}).cycles;
  } catch (const Fault& fault) {
    fail(failure_for(fault, source));
  }
  run([&] { counted_cycles = cycles; });
}

void synthesise(const char* section, double megahertz) {
  require_started();
  const gpulab::verilog::Resources resources = task_resources(megahertz);
  if (resources.misfit) {
    warn(*resources.misfit);
  } else {
    warn_if_slow(resources, megahertz);
  }
  report_section(section, 1,
                 {{"luts", resources.luts},
                  {"flip_flops", resources.flip_flops},
                  {"block_rams", resources.block_rams},
                  {"megahertz", static_cast<std::uint64_t>(resources.megahertz)}});
}

}  // namespace verilog
}  // namespace harness
