// gpulab bench and gpulab view. Their work is done by a program that `check` does not need.
#include "cli/command_spec.hpp"
#include "cli/opencl_devices.hpp"

namespace gpulab::cli {
namespace {

int run_studio(const Invocation& call) {
  Invocation rest = call;
  if (const auto wish = rest.values.extract("opencl-device")) pick_opencl_device(wish.mapped());
  return delegate("gpulab-studio", "the tool behind " + call.command, rest);
}

}  // namespace

std::vector<CommandSpec> view_commands() {
  const char* lab = "A lab's number, name or folder";
  const OptionSpec solution = {"--solution", "", "Take the reference solution"};
  const OptionSpec from = {"--from", "DIR", "Take the task files from this folder"};
  const OptionSpec device = {"--opencl-device", "DEVICE", opencl_device_help};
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
                              {.name = "--jobs",
                               .type = "N",
                               .help = "Run this many compilers at once",
                               .least = 1,
                               .most = 1024},
                              {.name = "--timeout",
                               .type = "N",
                               .help = "Stop a lab's benchmark after N seconds",
                               .least = 1,
                               .most = 86400}},
                             run_studio};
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
      run_studio,
      "What follows -- goes to the lab's viewer.",
      true};
  return {bench, view};
}

}  // namespace gpulab::cli
