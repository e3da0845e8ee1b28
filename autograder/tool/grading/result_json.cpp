#include "grading/result_json.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "grading/estimate_json.hpp"

namespace gpulab::tool {
namespace {

using Json = nlohmann::json;

template <typename Item>
Json or_null(const std::optional<Item>& item) {
  return item ? Json(*item) : Json();
}

/// Whole points are written without a decimal point.
Json points_json(double points) { return Json::parse(points_text(points)); }

Json with_counters(Json object, const Counters& counters) {
  for (const auto& [name, count] : counters) object[name] = count;
  return object;
}

std::string document(Json object) {
  object["format"] = 1;
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, file, line, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, severity, message, advice, locations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, kind, message, details, locations, advice, read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorstAccess, space, access, array, size, cost, ideal, offsets)

void to_json(Json& json, const LineCost& line) {
  json = with_counters({{"file", line.file}, {"line", line.line}, {"worst", or_null(line.worst)}},
                       line.counters);
}

void to_json(Json& json, const Launch& launch) {
  json = with_counters({{"kernel", launch.kernel},
                        {"grid", {launch.grid.x, launch.grid.y, launch.grid.z}},
                        {"block", {launch.block.x, launch.block.y, launch.block.z}},
                        {"file", launch.file},
                        {"line", launch.line},
                        {"lines", launch.lines},
                        {"estimate", or_null(launch.estimate)}},
                       launch.counters);
  if (launch.estimate) json["estimate"]["registers"] = or_null(launch.estimate->registers);
}

void to_json(Json& json, const Section& section) {
  json = with_counters({{"name", section.name}, {"lines", section.lines}}, section.counters);
}

void to_json(Json& json, const TestResult& test) {
  json = {{"name", test.name},
          {"device", test.device},
          {"where", test.where},
          {"status", name_of(test.status)},
          {"failure", or_null(test.failure)},
          {"output", test.output}};
}

void to_json(Json& json, const BudgetResult& budget) {
  json = {{"name", budget.name},
          {"points", budget.points},
          {"required", budget.required},
          {"met", budget.met},
          {"section", budget.section},
          {"value", budget.value},
          {"min", or_null(budget.min)},
          {"max", or_null(budget.max)},
          {"costliest", or_null(budget.costliest)}};
}

void to_json(Json& json, const TaskResult& task) {
  json = {{"name", task.name},
          {"title", task.title},
          {"file", task.source.path},
          {"challenge", task.challenge},
          {"status", name_of(task.status)},
          {"score", points_json(task.earned())},
          {"max_score", points_json(task.worth())},
          {"failure", or_null(task.failure)},
          {"tests", task.tests},
          {"findings", task.findings},
          {"budgets", task.budgets},
          {"sections", task.sections},
          {"why_not_on_gpu", task.why_not_on_gpu.empty() ? Json() : Json(task.why_not_on_gpu)}};
  for (Json& budget : json["budgets"])
    budget["points"] = points_json(task.scaled(budget["points"]));
}

std::string json_text(const CheckResult& result) {
  return document({{"lab", result.lab},
                   {"lab_version", result.lab_version},
                   {"device", result.device},
                   {"gpu_name", result.gpu_name},
                   {"seed", result.seed},
                   {"score", points_json(result.earned())},
                   {"max_score", points_json(result.worth())},
                   {"tasks", result.tasks}});
}

std::string json_text(const RunResult& result) {
  return document({{"program", result.program},
                   {"exit_code", result.exit_code},
                   {"failure", or_null(result.failure)},
                   {"findings", result.findings},
                   {"launches", result.launches},
                   {"timeline", result.timeline}});
}

}  // namespace gpulab::tool
