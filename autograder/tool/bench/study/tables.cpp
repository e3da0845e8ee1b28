#include "bench/study/tables.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "bench/study/analysis.hpp"
#include "bench/study/labels.hpp"
#include "cli/terminal.hpp"
#include "reports/bench_json.hpp"
#include "reports/bench_table.hpp"
#include "reports/text.hpp"

namespace gpulab::study {
using reports::BenchTable;
using Cell = BenchTable::Cell;
namespace {

/// Five digits are more than any timing here is good for.
Cell rounded(std::optional<double> value) { return {value ? fmt::format("{:.5g}", *value) : ""}; }
Cell whole(int value) { return {std::to_string(value)}; }

void add_samples(BenchTable& table, const Sweep& sweep, const Costs& costs) {
  const std::vector<Cell> start = {
      {sweep.platform}, {sweep.device}, {sweep.kind}, {sweep.kernel}, {sweep.status}};
  if (sweep.samples.empty()) table.lines.emplace_back(start).resize(table.columns.size());
  const Cost* known = costs.of(sweep.hardware());
  const Cost cost = known != nullptr ? *known : Cost{};
  for (const Sample& sample : sweep.samples) {
    const auto timed = [&](double value) { return sweep.is_estimate() ? Cell() : rounded(value); };
    const double speed = sample.pixels() / sample.kernel;
    const auto per = [&](std::optional<double> unit) {
      return unit ? rounded(speed / *unit) : Cell();
    };
    std::vector<Cell>& line = table.lines.emplace_back(start);
    line.insert(line.end(), {whole(sample.side), timed(sample.setup), timed(sample.upload),
                             rounded(sample.kernel), timed(sample.download), timed(sample.spread),
                             timed(sample.runs), rounded(speed), per(cost.price), per(cost.watts)});
  }
}

BenchTable speed_table(const Results& results, Scope scope, const std::string& heading) {
  BenchTable table{heading, {""}, {}};
  const std::vector<Kernel> kernels = results.compared_kernels();
  for (const Kernel& kernel : kernels) table.columns.push_back(kernel.name);
  for (const Platform& platform : results.measured_platforms()) {
    std::vector<Cell> line = {{label(results, platform)}};
    bool has_any = false;
    for (const Kernel& kernel : kernels) {
      const Sweep* sweep = results.measured(platform, kernel);
      const bool is_known = sweep != nullptr && covers(*sweep, scope);
      line.push_back({is_known ? reports::figure(rate(*sweep, scope) / 1e9) : "-"});
      has_any |= is_known;
    }
    if (has_any) table.lines.push_back(line);
  }
  return table;
}

std::string platform_lines(const Results& results, const Platform& platform, cli::Style style) {
  std::vector<std::string> lines;
  for (const Sweep& sweep : results.sweeps) {
    if (sweep.platform != platform.name || sweep.samples.empty()) continue;
    const std::string line = tool::printable(sweep.device) + " (" + kind_text(sweep.kind) + ")";
    if (!tool::contains(lines, line)) lines.push_back(line);
  }
  for (const Gap& gap : gaps(results, platform)) {
    lines.push_back(gap.sweep->failed() ? style.bad(gap.heading()) : style.caution(gap.heading()));
    for (const std::string& line : tool::split_lines(gap.sweep->message + '\n' + gap.sweep->cure)) {
      lines.push_back("  " + tool::printable(line));
    }
  }
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("  {:<12} {}\n", text.empty() ? tool::printable(platform.title) : "", line);
  }
  return text;
}

}  // namespace

std::string measurements_csv(const Results& results, const Costs& costs) {
  BenchTable table{
      "",
      {"platform", "device", "kind", "kernel", "status", "side", "setup_seconds", "upload_seconds",
       "kernel_seconds", "download_seconds", "spread", "runs", "pixels_per_second",
       "pixels_per_second_per_price", "pixels_per_second_per_watt"},
      {}};
  for (const Platform& platform : results.platforms) {
    for (const Kernel& kernel : results.kernels) {
      if (const Sweep* sweep = results.find(platform, kernel)) add_samples(table, *sweep, costs);
    }
  }
  return reports::table_csv(table);
}

std::string ceilings_csv(const Results& results) {
  BenchTable table{"",
                   {"platform", "launch_seconds", "link_bytes_per_second",
                    "memory_bytes_per_second", "operations_per_second"},
                   {}};
  for (const Platform& platform : results.platforms) {
    const Ceilings top = ceilings(results, platform);
    if (!top.launch_seconds && !top.flops_per_second) continue;
    table.lines.push_back({{platform.name},
                           rounded(top.launch_seconds),
                           rounded(top.link_bytes_per_second),
                           rounded(top.memory_bytes_per_second),
                           rounded(top.flops_per_second)});
  }
  return reports::table_csv(table);
}

std::string lines_csv(const Results& results) {
  BenchTable table{"", {"platform", "part", "lines"}, {}};
  for (const Platform& platform : results.measured_platforms()) {
    table.lines.push_back({{platform.name}, {"host"}, whole(platform.host_lines)});
    for (const Kernel& kernel : results.compared_kernels()) {
      const Sweep* sweep = results.measured(platform, kernel);
      if (sweep) table.lines.push_back({{platform.name}, {kernel.name}, whole(sweep->lines)});
    }
  }
  return reports::table_csv(table);
}

std::string as_bench_json(const Results& results) {
  std::vector<reports::LabBench> benches;
  const Platform& baseline = results.platforms.front();
  for (const Kernel& kernel : results.compared_kernels()) {
    const Sweep* base = results.measured(baseline, kernel);
    for (const Platform& platform : results.platforms) {
      const Sweep* sweep = results.measured(platform, kernel);
      if (sweep == nullptr || sweep->is_estimate()) continue;
      reports::LabBench& bench = benches.emplace_back();
      bench.lab = results.lab;
      bench.device = sweep->device;
      bench.device_is_cpu = sweep->hardware() == sweep->host;
      for (const Sample& sample : sweep->samples) {
        reports::BenchRow& row = bench.rows.emplace_back();
        row.case_name = fmt::format("{} {}^2", kernel.name, sample.side);
        row.task = kernel.name;
        row.label = platform.name;
        row.baseline = baseline.name;
        row.unit = "Gpixel/s";
        row.size = static_cast<std::int64_t>(sample.pixels());
        row.seconds = sample.kernel;
        row.spread = sample.spread;
        row.rate = sample.pixels() / sample.kernel / 1e9;
        for (const Sample& other : base != nullptr ? base->samples : std::vector<Sample>()) {
          if (other.side != sample.side) continue;
          row.baseline_seconds = other.kernel;
          row.ratio = other.kernel / sample.kernel;
          row.baseline_rate = row.rate / row.ratio;
        }
      }
    }
  }
  std::vector<reports::LeftOut> left_out;
  for (const Platform& platform : results.platforms) {
    for (const Gap& gap : gaps(results, platform)) {
      left_out.push_back({results.lab, fmt::format("{}, {}: {}", platform.title, gap.heading(),
                                                   gap.sweep->message)});
    }
  }
  return reports::bench_json(benches, left_out);
}

std::string summary(const Results& results, const Costs& costs, bool colour) {
  reports::LabBench speeds;
  speeds.lab = results.lab;
  for (const BenchTable& table :
       {speed_table(results, Scope::kernel,
                    "Gigapixels a second on the largest picture: the kernel alone"),
        speed_table(results, Scope::trip, "The same, with upload and download")}) {
    if (!table.lines.empty()) speeds.tables.push_back(table);
  }
  std::string text = reports::bench_table(speeds, colour) + '\n';
  for (const Platform& platform : results.platforms) {
    text += platform_lines(results, platform, {colour});
  }
  if (const std::string warning = noise_warning(results); !warning.empty()) {
    text += "\n  " + cli::Style{colour}.caution(warning) + '\n';
  }
  std::vector<std::string> unpriced = hardware_of(results);
  std::erase_if(unpriced, [&](const std::string& name) { return costs.of(name) != nullptr; });
  if (!unpriced.empty()) {
    text += tool::printable(fmt::format("\n  {} has no price or watts for: {}\n", costs.file,
                                        tool::join(unpriced, "; ")));
  }
  for (const Cost* cost : unused_costs(results, costs)) {
    text += tool::printable(fmt::format("  \"{}\" in {} matches no device that was measured.\n",
                                        cost->name, costs.file));
  }
  return text;
}

}  // namespace gpulab::study
