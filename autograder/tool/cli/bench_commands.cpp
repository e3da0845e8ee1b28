#include "cli/bench_commands.hpp"

#include "cli/opencl_devices.hpp"

#include "toolchain/vocabulary.hpp"

namespace gpulab::cli {
namespace {

template <typename Options>
void declare_work_and_device(Parser& parser, Options& options) {
  parser.flag("--solution", options.solution, "Take the reference solution");
  parser.text("--from", "DIR", options.from, "Take the task files from this folder");
  parser.text("--opencl-device", "DEVICE", options.opencl_device, opencl_device_help);
}

void declare_limits(Parser& parser, BenchOptions& options) {
  parser.number("--jobs", options.jobs, 1, 1024, "Run this many compilers at once");
  parser.number("--timeout", options.timeout_seconds, 1, seconds_per_day,
                "Stop a timed program after N seconds");
}

}  // namespace

void BenchOptions::declare(Parser& parser) {
  parser.command("bench", students,
                 "Time a lab, or all that this machine can run, against baselines");
  parser.lab(lab);
  declare_work_and_device(parser, *this);
  parser.repeated("--task", "NAME", tasks, "Only this task; may be repeated");
  parser.choice("--gpu", tool::card_names(), gpu,
                "Estimate the times on this card. Without a GPU, h100 is the default");
  parser.text("--input", "FILE", input, "Time on your own data, where the lab takes any");
  parser.text("--json", "FILE", json, "Write the results as JSON");
  parser.text("--plots", "DIR", plots, "Write the plots and CSV files here");
  declare_limits(parser, *this);
  parser.footer("");
}

void ViewOptions::declare(Parser& parser) {
  parser.command("view", students, "Open a graphical lab's window, or save its picture");
  parser.lab(lab).required();
  declare_work_and_device(parser, *this);
  parser.text("--input", "FILE", input, "Work on your own picture, where the lab takes one");
  parser.text("--out", "FILE", out, "Save the picture here");
  parser.rest(passed_on);
  parser.footer("Arguments after -- are passed to the lab's viewer.");
}

void StudyOptions::declare(Parser& parser) {
  parser.command("study", students,
                 "Compare the same kernels on every platform here, and write a report");
  parser.text("LAB", "", bench.lab, "The lab whose study it is, if several have one");
  declare_work_and_device(parser, bench);
  parser.text("--out", "DIR", out, "Write the report here; by default, study-report");
  parser.repeated("--platform", "NAME", platforms, "Only this platform; may be repeated");
  parser.repeated("--kernel", "NAME", kernels, "Only this kernel; may be repeated");
  parser.number("--max-side", max_side, 1, 32768, "Stop at pictures of N x N pixels");
  parser.text("--costs", "FILE", costs,
              "Take prices and watts from here, not from the lab's study/costs.toml");
  parser.flag("--add", add, "Keep the report's other measurements, such as another machine's");
  parser.flag("--redraw", redraw,
              "Rebuild the report without measuring, for example after prices change");
  parser.text("--json", "FILE", bench.json, "Write the kernels' times as bench does");
  declare_limits(parser, bench);
  parser.footer("");
}

}  // namespace gpulab::cli
