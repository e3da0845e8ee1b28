#include "gpulab/webgl/stage.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "gpulab/base64.hpp"

namespace gpulab::webgl {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::json;

constexpr const char* watcher =
#include "watcher.inc"
    ;

std::string read_script(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Fault fault_from(const Json& fault) {
  return {fault.value("kind", ""), fault.value("message", ""), fault.value("line", 0),
          fault.value("advice", "")};
}

/// The line of the innermost frame that is in the script, which V8 counts from 0.
int line_in(const Json& frames, const std::string& script_name) {
  for (const Json& frame : frames) {
    if (frame.value("url", "") == script_name) return frame.value("lineNumber", -1) + 1;
  }
  return 0;
}

/// The lines on which a loop starts inside a template string.
std::vector<int> shader_loops(const std::string& script) {
  std::vector<int> lines;
  std::istringstream text(script);
  bool in_template = false;
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    line = line.substr(0, line.find("//"));
    std::erase(line, ' ');
    const bool loops = line.find("for(") != line.npos || line.find("while(") != line.npos;
    if (in_template && loops) lines.push_back(number);
    if (std::count(line.begin(), line.end(), '`') % 2 == 1) in_template = !in_template;
  }
  return lines;
}

template <typename Element>
std::string bytes_literal(const std::vector<Element>& values) {
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                               values.size() * sizeof(Element));
  return "stage.decode('" + to_base64(bytes) + "')";
}

}  // namespace

Stage::Stage(const BrowserOptions& options, bool watched)
    : browser_(options), deadline_seconds_(options.deadline_seconds) {
  browser_.listen([this](const std::string& event, const Json& details) { hear(event, details); });
  for (const char* method : {"Runtime.enable", "Log.enable"}) browser_.post(method, Json::object());
  if (watched) browser_.post("Debugger.enable", Json::object());
  // No variable holds the stage, so a task has no way to it.
  const std::string start = std::string(watcher) + (watched ? "(true)" : "(false)");
  const Json stage = browser_.request("Runtime.evaluate", {{"expression", start}});
  if (stage.contains("exceptionDetails")) {
    throw NoBrowser("Chromium cannot be used here. " + stage.at("result").value("description", ""));
  }
  stage_object_ = stage.at("result").at("objectId");
}

void Stage::hear(const std::string& event, const Json& details) {
  if (event == "Runtime.consoleAPICalled") {
    std::string line;
    for (const Json& argument : details.at("args")) {
      const Json value = argument.value("value", Json(argument.value("description", "undefined")));
      line +=
          (line.empty() ? "" : " ") + (value.is_string() ? value.get<std::string>() : value.dump());
    }
    std::puts(line.c_str());
  } else if (event == "Log.entryAdded") {
    const std::string text = details.at("entry").value("text", "");
    if (text.find("INVALID_") != text.npos) last_complaint_ = text;
  } else if (event == "Debugger.scriptParsed") {
    if (details.value("url", "") == task_name_) task_script_ = details.value("scriptId", "");
  } else if (event == "Debugger.paused") {
    paused_line_ = 0;
    for (const Json& frame : details.at("callFrames")) {
      const Json& location = frame.at("location");
      if (*paused_line_ == 0 && location.at("scriptId") == task_script_) {
        paused_line_ = location.value("lineNumber", -1) + 1;
      }
    }
    browser_.post("Debugger.resume", Json::object());  // It may be a `debugger` statement.
  }
}

/// A script can be paused wherever it is, but not while it waits for a shader.
Fault Stage::explain_delay() {
  const std::string late =
      " did not end within " + literal(deadline_seconds_) + " s of processor time";
  paused_line_.reset();
  try {
    browser_.post("Debugger.pause", Json::object());
    browser_.wait_until([&] { return paused_line_.has_value(); }, 1);
    return {"timeout", "the script" + late, *paused_line_,
            "It was running this line. Look for a loop that never ends, or work that belongs in a "
            "shader."};
  } catch (const std::runtime_error&) {
    const std::vector<int> loops = shader_loops(task_text_);
    std::string advice = "Look for a loop that never ends, even if for one pixel only.";
    for (std::size_t i = 0; i < loops.size(); ++i) {
      advice += (i == 0 ? " The shaders have loops on line " : ", ") + std::to_string(loops[i]);
    }
    return {"timeout", "a shader" + late, loops.empty() ? 0 : loops.front(),
            loops.empty() ? advice : advice + "."};
  }
}

Json Stage::request(const std::string& method, const Json& parameters) {
  try {
    return browser_.request(method, parameters);
  } catch (const Overdue&) {
    throw explain_delay();
  } catch (const BrowserError& error) {
    throw Fault("crash", error.what(), 0,
                "Look for an array that grows without end, or code that leaves the page.");
  }
}

void Stage::load(const std::string& name, const std::string& text) {
  const Json answer =
      request("Runtime.evaluate", {{"expression", text + "\n//# sourceURL=" + name}});
  if (!answer.contains("exceptionDetails")) return;
  const Json& details = answer.at("exceptionDetails");
  const Json& thrown = details.at("exception");
  std::string message = thrown.value("description", "something that is not an Error was thrown");
  message = message.substr(0, message.find('\n'));
  if (name != task_name_) throw std::runtime_error(name + ": " + message);

  int line = line_in(details.value("/stackTrace/callFrames"_json_pointer, Json::array()), name);
  if (line == 0) line = details.value("lineNumber", -1) + 1;
  line = std::min(line, static_cast<int>(std::count(text.begin(), text.end(), '\n')) + 1);
  if (message.starts_with("SyntaxError")) {
    throw Fault("compile-error", "does not compile: " + message, line);
  }
  throw Fault(message.starts_with("NotStarted") ? "not-started" : "exception", message, line);
}

void Stage::load_library(const std::string& path) {
  load(fs::path(path).filename(), read_script(path));
}

void Stage::load_task(const std::string& path) {
  task_name_ = fs::path(path).filename();
  task_text_ = read_script(path);
  run("stage.setTask(" + string_literal(task_name_) + ", " + string_literal(task_text_) + ");");
  load(task_name_, task_text_);
}

std::string Stage::run(const std::string& statements) {
  last_complaint_.clear();
  const std::string function =
      "function () { 'use strict'; return this.attempt((stage, gl, kept) => {" + statements +
      "\n}); }";
  const Json answer = request(
      "Runtime.callFunctionOn",
      {{"objectId", stage_object_}, {"functionDeclaration", function}, {"returnByValue", true}});
  if (answer.contains("exceptionDetails")) {
    throw Fault("exception", answer.at("result").value("description", "an exception was thrown"));
  }
  const Json& outcome = answer.at("result").at("value");
  counters_ = outcome.at("counters").get<decltype(counters_)>();
  warnings_.clear();
  for (const Json& warning : outcome.at("warnings")) warnings_.push_back(fault_from(warning));
  if (outcome.at("fault").is_null()) return outcome.at("value");

  const Fault fault = fault_from(outcome.at("fault"));
  if (fault.kind != "webgl-error" || !fault.advice.empty()) throw Fault(fault);
  // getError() gives only a number. The reason follows on the console.
  request("Runtime.evaluate",
          {{"expression", "new Promise(done => setTimeout(done, 50))"}, {"awaitPromise", true}});
  const std::size_t reason = last_complaint_.rfind(": ");
  if (reason == std::string::npos) throw Fault(fault);
  throw Fault(fault.kind, fault.what() + last_complaint_.substr(reason), fault.line);
}

Image Stage::canvas() {
  const int width = std::stoi(run("return String(stage.width);"));
  const std::string bytes = from_base64(run("return stage.encode(stage.readCanvas());"));
  Image image(width, static_cast<int>(bytes.size() / sizeof(Pixel)) / width);
  const std::size_t row = width * sizeof(Pixel);
  for (int y = 0; y < image.height; ++y) {
    std::memcpy(&image.at(0, image.height - 1 - y), bytes.data() + y * row, row);
  }
  return image;
}

std::vector<float> Stage::floats(const std::string& expression) {
  const std::string bytes = from_base64(run("return stage.encode(" + expression + ");"));
  std::vector<float> values(bytes.size() / sizeof(float));
  std::copy_n(bytes.data(), values.size() * sizeof(float), reinterpret_cast<char*>(values.data()));
  return values;
}

std::string literal(double number) {
  std::ostringstream text;
  text.precision(17);
  text << number;
  return text.str();
}

std::string literal(const std::vector<float>& values) {
  return "new Float32Array(" + bytes_literal(values) + ")";
}

std::string literal(const Image& image) {
  return "new ImageData(new Uint8ClampedArray(" + bytes_literal(image.pixels) + "), " +
         std::to_string(image.width) + ")";
}

}  // namespace gpulab::webgl
