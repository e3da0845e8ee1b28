// gpulab bench, view and study. Their work is done by programs that `check` does not need.
#include "base/error.hpp"
#include "cli/command_spec.hpp"
#include "cli/opencl_devices.hpp"
#include "grading/course.hpp"

namespace gpulab::cli {
namespace {

int run_bench_tool(const Invocation& call) {
  Invocation rest = call;
  if (const auto wish = rest.values.extract("opencl-device")) pick_opencl_device(wish.mapped());
  const char* program = call.command == "study" ? "gpulab-study" : "gpulab-bench";
  return delegate(program, "the tool behind " + call.command, rest);
}

/// A lab that has a study is timed by that.
int run_bench_or_study(const Invocation& call) {
  if (!call.values.contains("lab")) return run_bench_tool(call);
  const tool::Lab lab = tool::current_course().find_lab(call.values.at("lab"));
  if (!exists(lab.study_file())) return run_bench_tool(call);
  if (call.values.contains("task") || call.values.contains("input")) {
    throw tool::Error(lab.name +
                      " is timed by its study, which takes neither --task nor --input. `study "
                      "--help` lists its options.");
  }
  Invocation study = call;
  study.command = "study";
  if (const auto plots = study.values.extract("plots")) study.values["out"] = plots.mapped();
  return run_bench_tool(study);
}

}  // namespace

std::vector<CommandSpec> view_commands() {
  const char* lab = "A lab's number, name or folder";
  const OptionSpec solution = {"--solution", "", "Take the reference solution"};
  const OptionSpec from = {"--from", "DIR", "Take the task files from this folder"};
  const OptionSpec device = {"--opencl-device", "DEVICE", opencl_device_help};
  const OptionSpec jobs = {.name = "--jobs",
                           .type = "N",
                           .help = "Run this many compilers at once",
                           .least = 1,
                           .most = 1024};
  const OptionSpec timeout = {.name = "--timeout",
                              .type = "N",
                              .help = "Stop a timed program after N seconds",
                              .least = 1,
                              .most = 86400};
  const CommandSpec bench = {"bench",
                             students,
                             "Time a lab, or all that this machine can run, against baselines",
                             {{"LAB", "", lab},
                              solution,
                              from,
                              device,
                              {.name = "--task",
                               .type = "NAME",
                               .help = "Only this task; may be repeated",
                               .repeated = true},
                              {"--input", "FILE", "Time on your own data, where the lab takes any"},
                              {"--json", "FILE", "Write the results as JSON"},
                              {"--plots", "DIR", "Write the plots and CSV files here"},
                              jobs,
                              timeout},
                             run_bench_or_study};
  const CommandSpec view = {
      "view",
      students,
      "Open a graphical lab's window, or save its picture",
      {{"LAB", "", lab, true},
       solution,
       from,
       device,
       {"--input", "FILE", "Work on your own picture, where the lab takes one"},
       {"--out", "FILE", "Save the picture here"}},
      run_bench_tool,
      "What follows -- goes to the lab's viewer.",
      true};
  const CommandSpec study = {
      "study",
      students,
      "Compare the same kernels on every platform here, and write a report",
      {{"LAB", "", "The lab whose study it is, if several have one"},
       solution,
       from,
       device,
       {"--out", "DIR", "Write the report here; by default, study-report"},
       {.name = "--platform",
        .type = "NAME",
        .help = "Only this platform; may be repeated",
        .repeated = true},
       {.name = "--kernel",
        .type = "NAME",
        .help = "Only this kernel; may be repeated",
        .repeated = true},
       {.name = "--max-side",
        .type = "N",
        .help = "Stop at pictures of N x N pixels",
        .least = 1,
        .most = 32768},
       {"--costs", "FILE", "Take prices and watts from here, not from the lab's study/costs.toml"},
       {"--add", "", "Keep the report's other measurements, such as another machine's"},
       {"--redraw", "", "Measure nothing: renew the report, as after a change of prices"},
       {"--json", "FILE", "Write the kernels' times as bench does"},
       jobs,
       timeout},
      run_bench_tool};
  return {bench, view, study};
}

}  // namespace gpulab::cli
