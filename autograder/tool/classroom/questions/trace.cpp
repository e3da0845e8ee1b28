#include "classroom/questions/trace.hpp"

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/events.hpp"
#include "grading/test_runner.hpp"

namespace gpulab::classroom {
using namespace tool;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TracedLane, lane, offset, element)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TracedAccess, file, line, kind, is_shared, array, size, count,
                                   is_one_request, block, warp, cost, lanes, last_block,
                                   last_thread, last_element, element_size, turn, contents)

namespace {

TracedLaunch traced_launch(const Launch& plain, const nlohmann::json& event, const Task& task) {
  TracedLaunch launch{plain, {}, event.at("accesses")};
  for (const nlohmann::json& each : event.at("arguments")) {
    TracedArgument& argument = launch.arguments.emplace_back();
    if (each.contains("number")) argument.number = each.at("number").get<double>();
    if (each.contains("array"))
      argument = {{}, each.at("array"), each.at("offset"), each.at("misalignment")};
  }
  const auto is_foreign = [&](const auto& each) {
    return fs::path(each.file).filename() != task.file_name();
  };
  std::erase_if(launch.accesses, is_foreign);
  std::erase_if(launch.lines, is_foreign);
  if (launch.estimate) std::erase_if(launch.estimate->lines, is_foreign);
  return launch;
}

void add_traced_event(const std::string& line, const Task& task, Trace& trace) {
  const Events events = parse_events(line);
  const auto event = nlohmann::json::parse(printable(line), nullptr, false);
  if (!events.launches.empty()) {
    trace.launches.push_back(traced_launch(events.launches[0], event, task));
  } else if (has_error(events.findings) && !trace.error) {
    trace.error = events.findings[0];
    trace.launches_before_error = trace.launches.size();
  } else if (event.contains("event") && event["event"] == "section") {
    Counters& call = trace.calls.emplace_back();
    for (const auto& [name, value] : event.items()) {
      if (value.is_number_unsigned()) call[name] = value;
    }
  }
}

}  // namespace

Trace trace_test(const Lab& lab, const Task& task, const Program& program,
                 const TraceRequest& request, const ExecutionContext& execution) {
  Trace trace{request.test};
  execution.cache.get(Key(program.key).add("trace"), [&](const fs::path& folder) {
    Command command = prepare_test(lab, task, program, request.index, request.test, request.seed,
                                   folder, execution);
    command.arguments.insert(command.arguments.end(), {"--keep-seed", "--first-try"});
    command.environment["GPULAB_SIM_LAUNCHES"] = "2";
    command.environment["GPULAB_SIM_FAST"] = request.checks ? "0" : "1";
    if (request.seed == 1) command.environment["GPULAB_SIM_SEED"] = "0";
    const bool has_ended = execution.run(command).succeeded();
    const std::optional<Record> record = parse_record(read_if_there(folder / "record"));
    for (const std::string& line : split_lines(read_if_there(folder / "events")))
      add_traced_event(line, task, trace);
    trace.passed = has_ended && record && record->status == TestStatus::passed && !trace.error;
    return false;
  });
  return trace;
}

}  // namespace gpulab::classroom
