#include "grading/result_json.hpp"

#include <nlohmann/json.hpp>

namespace gpulab::tool {
namespace {

using Json = nlohmann::json;

Json encode(const Location& location);
Json encode(const Finding& finding);
Json encode(const Failure& failure);
Json encode(const WorstAccess& worst);
Json encode(const LineCost& line);
Json encode(const Launch& launch);
Json encode(const Section& section);
Json encode(const TestResult& test);
Json encode(const BudgetResult& budget);
Json encode(const TaskResult& task);

Json encode(double number) { return number; }

template <typename Item>
Json encode(const std::optional<Item>& item) {
  return item ? encode(*item) : Json();
}

template <typename Item>
Json encode(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(encode(item));
  return list;
}

Json with_counters(Json object, const Counters& counters) {
  for (const auto& [name, count] : counters) object[name] = count;
  return object;
}

Json encode(const Location& location) {
  return {{"file", location.file}, {"line", location.line}, {"note", location.note}};
}

Json encode(const Finding& finding) {
  return {{"kind", finding.kind},
          {"severity", finding.severity},
          {"message", finding.message},
          {"advice", finding.advice},
          {"locations", encode(finding.locations)}};
}

Json encode(const Failure& failure) {
  return {{"kind", failure.kind},       {"message", failure.message},
          {"details", failure.details}, {"locations", encode(failure.locations)},
          {"advice", failure.advice},   {"read", failure.read}};
}

Json encode(const WorstAccess& worst) {
  return {{"space", worst.space},    {"access", worst.access}, {"array", worst.array},
          {"size", worst.size},      {"cost", worst.cost},     {"ideal", worst.ideal},
          {"offsets", worst.offsets}};
}

Json encode(const LineCost& line) {
  return with_counters({{"file", line.file}, {"line", line.line}, {"worst", encode(line.worst)}},
                       line.counters);
}

Json encode(const Launch& launch) {
  return with_counters({{"kernel", launch.kernel},
                        {"grid", {launch.grid.x, launch.grid.y, launch.grid.z}},
                        {"block", {launch.block.x, launch.block.y, launch.block.z}},
                        {"file", launch.file},
                        {"line", launch.line},
                        {"lines", encode(launch.lines)}},
                       launch.counters);
}

Json encode(const Section& section) {
  return with_counters({{"name", section.name}, {"lines", encode(section.lines)}},
                       section.counters);
}

Json encode(const TestResult& test) {
  return {{"name", test.name},
          {"device", test.device},
          {"where", test.where},
          {"status", name_of(test.status)},
          {"failure", encode(test.failure)},
          {"output", test.output}};
}

Json encode(const BudgetResult& budget) {
  return {{"name", budget.name},
          {"points", budget.points},
          {"required", budget.required},
          {"met", budget.met},
          {"section", budget.section},
          {"value", budget.value},
          {"min", encode(budget.min)},
          {"max", encode(budget.max)},
          {"costliest", encode(budget.costliest)}};
}

Json encode(const TaskResult& task) {
  return {{"name", task.name},
          {"title", task.title},
          {"file", task.source.path},
          {"challenge", task.challenge},
          {"status", name_of(task.status)},
          {"score", task.score},
          {"max_score", task.max_score},
          {"failure", encode(task.failure)},
          {"tests", encode(task.tests)},
          {"findings", encode(task.findings)},
          {"budgets", encode(task.budgets)},
          {"sections", encode(task.sections)}};
}

std::string document(Json object) {
  object["format"] = 1;
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string json_text(const CheckResult& result) {
  return document({{"lab", result.lab},
                   {"lab_version", result.lab_version},
                   {"device", result.device},
                   {"gpu_name", result.gpu_name},
                   {"seed", result.seed},
                   {"score", result.score},
                   {"max_score", result.max_score},
                   {"tasks", encode(result.tasks)}});
}

std::string json_text(const RunResult& result) {
  return document({{"program", result.program},
                   {"exit_code", result.exit_code},
                   {"failure", encode(result.failure)},
                   {"findings", encode(result.findings)},
                   {"launches", encode(result.launches)}});
}

}  // namespace gpulab::tool
