// Turns what the stage saw into the harness's failures, findings and counts.
#include <cmath>
#include <fstream>
#include <memory>
#include <set>

#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/events.hpp"
#include "gpulab/harness/webgl.hpp"

namespace harness {
namespace {

using gpulab::webgl::Fault;
using gpulab::webgl::Stage;

constexpr double deadline_seconds = 5;

std::unique_ptr<Stage> stage;
std::size_t allowed_upload_bytes = 0;

void report(const Fault& fault, bool is_error) {
  Finding finding{fault.kind, fault.what(), fault.advice, {}, is_error};
  if (fault.line > 0) finding.places.push_back({task_file(), fault.line});
  report_finding(finding);
}

void report_warnings() {
  static std::set<std::string> reported;
  for (const Fault& warning : stage->warnings()) {
    if (reported.insert(warning.what()).second) report(warning, false);
  }
}

/// Feedback expects a compiler to name and quote the line itself.
void word_as_compiler(Failure& failure) {
  const std::size_t colon = failure.message.find(": ");
  if (failure.line == 0 || colon == std::string::npos) return;
  std::ifstream file(failure.file);
  std::string text;
  for (int line = 0; line < failure.line; ++line) std::getline(file, text);
  const std::string number = std::to_string(failure.line);
  failure.details = {failure.file + ":" + number + ": error" + failure.message.substr(colon),
                     "  " + number + " | " + text.substr(0, 200)};
  failure.message.resize(colon);
}

/// Ends the case if the script is at fault, and gives up if the machine is.
void with_stage(Call use) {
  if (!stage) give_up("the test does not begin with harness::webgl::start()");
  try {
    use();
    report_warnings();
  } catch (const Fault& fault) {
    report_warnings();
    if (fault.kind == "webgl-error") report(fault, true);
    Failure failure{fault.kind, fault.what(), {}, fault.line > 0 ? task_file() : "", fault.line};
    if (fault.kind == "compile-error") word_as_compiler(failure);
    if (!fault.advice.empty()) failure.details.push_back(fault.advice);
    stage.reset();  // It may be busy for ever.
    fail(failure);
  } catch (const std::runtime_error& error) {
    stage.reset();
    give_up(error.what());
  }
}

}  // namespace

void require_device() {}
std::optional<Failure> call_and_wait(Call task) { return call_and_catch(task); }
void begin_counting() {}

void end_counting(const std::string& section, std::size_t elements) {
  if (stage) report_section(section, elements, stage->counters());
}

std::optional<Failure> find_host_work(const RunOptions&) {
  const std::uint64_t sent = stage->counters().at("host_to_device_bytes");
  if (sent <= allowed_upload_bytes) return std::nullopt;
  return Failure{"host-work",
                 "one call sent " + std::to_string(sent) + " bytes to the GPU, and " +
                     std::to_string(allowed_upload_bytes) + " are allowed",
                 {"Let a shader compute the result, from uniforms and from textures that are "
                  "there already."}};
}

namespace webgl {

void start(const std::vector<std::string>& libraries) {
  try {
    // Grading limits how long a test may wait, by a clock that leaves out the machine's load.
    const gpulab::webgl::BrowserOptions options = {
        .deadline_seconds = deadline_seconds, .wall_seconds = INFINITY, .scratch = "."};
    stage = std::make_unique<Stage>(options, true);
  } catch (const std::runtime_error& error) {
    give_up(error.what());
  }
  with_stage([&] {
    for (const std::string& library : libraries) stage->load_library(library);
    stage->load_task(task_file());
  });
}

void part(const std::string& name, Call checks) {
  try {
    checks();
  } catch (const CaseEnded&) {
    for (Failure& failure : current_case().record.failures) {
      if (failure.kind == "wrong-result") failure.message = name + ": " + failure.message;
    }
    throw;
  }
}

std::string set_up(const std::string& statements) {
  std::string value;
  with_stage([&] { value = stage->run(statements); });
  return value;
}

void work(const std::string& statements, const Work& options) {
  set_up("stage.disturb();");
  allowed_upload_bytes = options.upload_bytes;
  // Calls are counted, and not what shaders do, so the seed need not be fixed as measure() would.
  current_case().section = options.section;
  current_case().section_elements = options.elements;
  run([&] { set_up(statements + "\nstage.finish();"); });
}

gpulab::Image canvas() {
  gpulab::Image image;
  with_stage([&] { image = stage->canvas(); });
  return image;
}

std::vector<float> floats(const std::string& expression) {
  std::vector<float> values;
  with_stage([&] { values = stage->floats(expression); });
  return values;
}

}  // namespace webgl
}  // namespace harness
