#include "gpulab/harness/events.hpp"

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "current_case.hpp"

namespace harness {
namespace {

using Json = nlohmann::json;

void write_event(const Json& event) {
  const char* path = std::getenv("GPULAB_EVENTS");
  std::FILE* file = path != nullptr ? std::fopen(path, "a") : stderr;
  const std::string line = event.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  if (file == nullptr || std::fputs(line.c_str(), file) < 0 || std::fflush(file) != 0) {
    give_up("cannot write an event");
  }
  if (file != stderr) std::fclose(file);
}

Json counted(const Counters& counters) {
  Json object = Json::object();
  for (const auto& [name, count] : counters) object[name] = count;
  return object;
}

}  // namespace

void report_finding(const Finding& finding) {
  Json event;
  event["event"] = "finding";
  event["kind"] = finding.kind;
  event["severity"] = finding.is_error ? "error" : "warning";
  event["message"] = finding.message;
  event["advice"] = finding.advice;
  for (const Place& place : finding.places) {
    Json& entry = event["locations"].emplace_back();
    entry["file"] = place.file;
    entry["line"] = place.line;
    entry["note"] = place.note;
  }
  write_event(event);
}

void report_section(const std::string& name, std::size_t elements, const Counters& counters,
                    const LineCounters& lines) {
  if (name.empty()) return;
  Json event = counted(counters);
  event["event"] = "section";
  event["name"] = name;
  event["elements"] = elements;
  for (const auto& [line, counts] : lines) {
    Json& entry = event["lines"].emplace_back(counted(counts));
    entry["file"] = task_file();
    entry["line"] = line;
  }
  write_event(event);
}

std::string task_file() {
  const char* name = std::getenv("GPULAB_TASK_FILE");
  if (name == nullptr) give_up("GPULAB_TASK_FILE does not name the task's file");
  return name;
}

std::string current_pass() {
  const char* name = std::getenv("GPULAB_PASS");
  return name != nullptr ? name : "";
}

}  // namespace harness
