#include "grading/debugger.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "grading/program_builder.hpp"
#include "grading/test_runner.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace {

/// Where gdb is to stop.
struct Stop {
  std::string place = {};      ///< FILE:LINE. Empty: the start of a kernel.
  std::string thread = {};     ///< In words. Empty: any.
  std::string condition = {};  ///< The same, for gdb.
};

/// The simulator's notes say "thread (5,0,0) of block (1,0,0)".
Stop stop_at(const Location& location) {
  Stop stop;
  const std::string& note = location.note;
  if (!contains(note, "never gets here")) {
    stop.place = fmt::format("{}:{}", fs::path(location.file).filename().string(), location.line);
  }
  const std::size_t start = note.find("thread (");
  const std::size_t block = note.find(") of block (", start);
  if (block == std::string::npos) return stop;
  stop.thread = note.substr(start, note.find(')', block + 1) + 1 - start);
  const auto equals = [&](const char* variable, std::size_t from) {
    const std::size_t open = note.find('(', from) + 1;
    const Args at = split_list(note.substr(open, note.find(')', open) - open));
    return fmt::format("{0}.x == {1} && {0}.y == {2} && {0}.z == {3}", variable, at.at(0), at.at(1),
                       at.at(2));
  };
  stop.condition =
      fmt::format(" if {} && {}", equals("threadIdx", start), equals("blockIdx", block));
  return stop;
}

/// The first place in the student's own code that names a thread, or else the first of all.
Stop choose_stop(const Lab& lab, const TaskResult& result) {
  std::optional<Stop> first;
  for (const Location& location : result.failure->locations) {
    if (location.file != result.source.path && fs::path(location.file).parent_path() != lab.folder)
      continue;
    Stop stop = stop_at(location);
    if (!stop.thread.empty()) return stop;
    if (!first) first = stop;
  }
  return first.value_or(Stop{.thread = "the first thread of a block",
                             .condition = " if threadIdx.x + threadIdx.y + threadIdx.z == 0"});
}

// Every kernel begins with a call of enter_kernel, which `next` then leaves. The log hides gdb's
// remarks on that. Signal 5 is a breakpoint's.
constexpr const char* script = R"(set breakpoint pending on
set confirm off
set pagination off
set print inferior-events off
set logging file /dev/null
set logging redirect on
set logging enabled on
{set_breakpoint}
set logging enabled off
echo gpulab: running the test up to {where}. In a large launch, that takes a while.\n
run
if !$_isvoid($_exitcode)
  echo \ngpulab: the test ended and never got there. Type `break FILE:LINE`, then `run`.\n
else
  if $_siginfo.si_signo == 5
    {arrive}
    echo gpulab: try `print NAME`, `info locals`, `next` for one line, `list` and `quit`.\n
  end
end
)";

std::string gdb_script(const Stop& stop) {
  const bool at_start = stop.place.empty();
  const char* again =
      R"(echo \ngpulab: this is the first time here. If the fault comes later, type `continue`.\n)";
  return fmt::format(
      script,
      fmt::arg("set_breakpoint", at_start ? "tbreak gpulab_sim::abi::enter_kernel" +
                                                stop.condition + "\ncommands\nsilent\nend"
                                          : "break " + stop.place + stop.condition),
      fmt::arg("where", (at_start ? "the start of a kernel" : stop.place) +
                            (stop.thread.empty() ? "" : ", in " + stop.thread)),
      fmt::arg("arrive", at_start ? "pipe next | cat >/dev/null\nframe" : again));
}

}  // namespace

Command in_gdb(Command command, const Args& options) {
  command.arguments =
      joined(joined({"gdb", "--quiet"}, options), joined({"--args"}, command.arguments));
  // With no file for events, the simulator prints each finding as it happens.
  command.environment["GPULAB_SIM_EVENTS"] = std::nullopt;
  command.environment["GPULAB_BACKTRACE_FILE"] = std::nullopt;
  command.limits = {};
  command.pass_through = true;
  return command;
}

void debug_failed_test(const Lab& lab, const TaskResult& result, std::uint32_t seed) {
  const Task& task = lab.task(result.name);
  const ProgramBuilder builder =
      ProgramBuilder(lab, task.runtime, task.runtime->passes.front()).for_debugging();
  const Program program = builder.build(task, result.source.text, builder.tests_object(task), {});
  if (program.failure) {
    throw Error(fmt::format("{} cannot be built for gdb: it {}\n{}", task.file_name(),
                            program.failure->message, join(program.failure->details, "\n")));
  }
  const TemporaryFolder work(build_folder() / "cache");
  write_file(work.path() / "script", gdb_script(choose_stop(lab, result)));
  const TestResult* test = result.failed_test();
  const Command command =
      prepare_test(lab, task, program, test - result.tests.data(), test->name, seed, work.path());
  // What was compiled is a copy, which is gone. gdb looks in the last of these folders first.
  run_process(in_gdb(command, {"--directory", lab.folder, "--directory",
                               fs::path(result.source.path).parent_path(), "--command", "script"}));
}

}  // namespace gpulab::tool
