#include "grading/events.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "grading/estimate_json.hpp"

namespace gpulab::tool {
namespace {

using Json = nlohmann::json;

std::string text_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() ? "" : printable(found->get_ref<const std::string&>());
}

int number_at(const Json& object, const char* key) { return object.value(key, 0); }

const Json::array_t& list_at(const Json& object, const char* key) {
  static const Json::array_t empty;
  const auto found = object.find(key);
  return found == object.end() ? empty : found->get_ref<const Json::array_t&>();
}

Counters read_counters(const Json& object) {
  Counters counters;
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (value.is_number_unsigned() && key != "line") counters[key] = value.get<std::uint64_t>();
  }
  return counters;
}

WorstAccess read_worst(const Json& object) {
  WorstAccess worst{text_at(object, "space"),  text_at(object, "access"),
                    text_at(object, "array"),  number_at(object, "size"),
                    number_at(object, "cost"), number_at(object, "ideal")};
  for (const Json& offset : list_at(object, "offsets")) {
    worst.offsets.push_back(offset.get<std::int64_t>());
  }
  return worst;
}

std::vector<LineCost> read_lines(const Json& event) {
  std::vector<LineCost> lines;
  for (const Json& line : list_at(event, "lines")) {
    lines.push_back({text_at(line, "file"), number_at(line, "line"), read_counters(line)});
    if (line.contains("worst")) lines.back().worst = read_worst(line.at("worst"));
  }
  return lines;
}

Dimensions read_dimensions(const Json& list) {
  return {list.at(0).get<unsigned>(), list.at(1).get<unsigned>(), list.at(2).get<unsigned>()};
}

Location read_location(const Json& object) {
  return {text_at(object, "file"), number_at(object, "line"), text_at(object, "note")};
}

std::optional<Estimate> read_estimate(const Json& event) {
  if (event.value("estimate", Json()).is_null()) return std::nullopt;
  return event.at("estimate").get<Estimate>();
}

void add_event(const Json& event, Events& events) {
  const std::string type = text_at(event, "event");
  if (type == "finding") {
    Finding finding{text_at(event, "kind"), text_at(event, "severity"), text_at(event, "message"),
                    text_at(event, "advice")};
    for (const Json& location : list_at(event, "locations")) {
      finding.locations.push_back(read_location(location));
    }
    finding.at_step_limit = event.value("at_step_limit", false);
    events.findings.push_back(std::move(finding));
  } else if (type == "launch") {
    events.launches.push_back({text_at(event, "kernel"), read_dimensions(event.at("grid")),
                               read_dimensions(event.at("block")), text_at(event, "file"),
                               number_at(event, "line"), read_counters(event), read_lines(event),
                               read_estimate(event)});
  } else if (type == "operation") {
    events.timeline.emplace_back(event.get<Operation>()).estimate = read_estimate(event);
  } else if (type == "section" && !text_at(event, "name").empty()) {
    events.sections.push_back({text_at(event, "name"), read_counters(event), read_lines(event)});
  } else if (type == "progress") {
    events.progress = "It had reached " + text_at(event, "text") + ".";
  }
}

Failure read_failure(const Json& object) {
  Failure failure{text_at(object, "kind"), text_at(object, "message")};
  for (const Json& detail : list_at(object, "details")) {
    failure.details.push_back(printable(detail.get_ref<const std::string&>()));
  }
  if (number_at(object, "line") > 0) failure.locations.push_back(read_location(object));
  return failure;
}

}  // namespace

Events parse_events(std::string_view text) {
  Events events;
  for (const std::string& line : split_lines(text)) {
    try {
      add_event(Json::parse(printable(line)), events);
    } catch (const Json::exception&) {
      continue;
    }
  }
  return events;
}

std::optional<Record> parse_record(std::string_view text) {
  try {
    const Json record = Json::parse(printable(text));
    const std::string status = text_at(record, "status");
    if (status == "passed") return Record{TestStatus::passed};
    if (status == "not-started") return Record{TestStatus::not_started};
    return Record{TestStatus::failed, read_failure(record.at("failures").at(0))};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace gpulab::tool
