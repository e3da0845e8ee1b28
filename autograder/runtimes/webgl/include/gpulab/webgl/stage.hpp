// An empty page on which a task's script is loaded and called, for tests and benchmarks.
// docs/webgl.md is the manual.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpulab/image.hpp"
#include "gpulab/webgl/browser.hpp"

namespace gpulab::webgl {

/// What a script did wrong.
struct Fault : std::runtime_error {
  Fault(std::string kind, const std::string& message, int line = 0, std::string advice = "")
      : std::runtime_error(message), kind(std::move(kind)), line(line), advice(std::move(advice)) {}

  std::string kind;  // not-started, compile-error, webgl-error, exception, timeout or crash
  int line;          // in the task's file, or 0
  std::string advice;
};

class Stage {
 public:
  /// Only if `watched` are WebGL's calls checked and counted, which makes them slow.
  Stage(const BrowserOptions& options, bool watched);

  /// Runs a script that the task may use.
  void load_library(const std::string& path);
  /// Runs the task's script. Faults get their lines from it.
  void load_task(const std::string& path);

  /// Runs statements, in which `gl` is the context, `stage` has the functions of watcher.js, and
  /// `kept` is an object that lasts. Gives the string that they return. Throws a Fault.
  std::string run(const std::string& statements);

  /// Waits for all drawing. The canvas's top row comes first.
  Image canvas();
  /// The values of an expression that is a Float32Array.
  std::vector<float> floats(const std::string& expression);

  /// These two tell of the last run().
  const std::map<std::string, std::uint64_t>& counters() const { return counters_; }
  const std::vector<Fault>& warnings() const { return warnings_; }

 private:
  void load(const std::string& name, const std::string& text);
  void hear(const std::string& event, const nlohmann::json& details);
  nlohmann::json request(const std::string& method, const nlohmann::json& parameters);
  Fault explain_delay();

  Browser browser_;
  double deadline_seconds_;
  std::string stage_object_;
  std::string task_name_;
  std::string task_text_;
  std::string task_script_;  // the debugger's name for it
  std::string last_complaint_;
  std::optional<int> paused_line_;
  std::map<std::string, std::uint64_t> counters_;
  std::vector<Fault> warnings_;
};

// JavaScript for these values, without loss.
std::string literal(double number);
std::string literal(const std::vector<float>& values);  // a Float32Array
std::string literal(const Image& image);                // an ImageData

}  // namespace gpulab::webgl
