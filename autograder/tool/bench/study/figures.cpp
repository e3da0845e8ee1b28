#include "bench/study/figures.hpp"

#include <set>

#include "bench/study/analysis.hpp"
#include "bench/study/chart.hpp"
#include "bench/study/labels.hpp"
#include "reports/text.hpp"

namespace gpulab::study {
namespace {

constexpr const char* roofline_name = "roofline.svg";

std::string speed_name(const Kernel& kernel, Scope scope) {
  return kernel.name + (scope == Scope::kernel ? "-kernel.svg" : "-with-transfers.svg");
}

/// A platform keeps its style in every plot, whichever others are there.
Trace trace_for(const Results& results, const Platform& platform) {
  return {label(results, platform), static_cast<int>(&platform - results.platforms.data())};
}

/// A kernel's two plots share their axes, so that the eye can see what transfers cost.
Chart speed_chart(const Results& results, const Kernel& kernel, Scope scope) {
  Chart chart{kernel.title,
              scope == Scope::kernel ? "The kernel alone" : "With upload and download",
              {"Side of the picture, in pixels", {}},
              {"Gigapixels a second", {}}};
  std::set<int> sides;
  std::vector<double> rates;
  for (const Platform& platform : results.platforms) {
    const Sweep* sweep = results.measured(platform, kernel);
    if (sweep == nullptr) continue;
    Trace trace = trace_for(results, platform);
    trace.dashed = sweep->is_estimate();
    for (const Sample& sample : sweep->samples) {
      const auto speed = [&](Scope of) { return sample.pixels() / seconds(sample, of) / 1e9; };
      sides.insert(sample.side);
      rates.insert(rates.end(), {speed(Scope::kernel), speed(Scope::trip)});
      trace.line.push_back({static_cast<double>(sample.side), speed(scope)});
    }
    trace.marks = trace.line;
    if (covers(*sweep, scope)) chart.traces.push_back(trace);
  }
  for (const int side : sides) {
    const bool is_named = sides.size() <= 6 || chart.x.ticks.size() % 2 == 0;
    chart.x.ticks.push_back(
        {static_cast<double>(side), is_named ? reports::with_commas(side) : ""});
  }
  chart.y.ticks = decades(rates);
  return chart;
}

Chart roofline_chart(const Results& results) {
  Chart chart{"Roofline",
              "Lines are measured ceilings; marks are kernels",
              {"FLOP for each byte of memory traffic", {}},
              {"GFLOP/s", {}}};
  chart.width = 520;
  std::vector<double> intensities;
  for (const Kernel& kernel : results.compared_kernels()) {
    if (kernel.flops == 0) continue;
    chart.guides.push_back({kernel.flops / kernel.bytes, kernel.title});
    intensities.push_back(kernel.flops / kernel.bytes);
  }
  for (const Platform& platform : results.platforms) {
    const Ceilings top = ceilings(results, platform);
    if (top.has_roof()) intensities.push_back(top.ridge());
  }
  if (intensities.empty()) return chart;
  chart.x.ticks = decades(intensities);

  std::vector<double> heights;
  for (const Platform& platform : results.platforms) {
    const Ceilings top = ceilings(results, platform);
    if (!top.has_roof()) continue;
    Trace& trace = chart.traces.emplace_back(trace_for(results, platform));
    for (const double x : {chart.x.ticks.front().value, top.ridge(), chart.x.ticks.back().value}) {
      trace.line.push_back({x, top.roof(x) / 1e9});
      heights.push_back(trace.line.back().y);
    }
    for (const Kernel& kernel : results.compared_kernels()) {
      const Sweep* sweep = results.measured(platform, kernel);
      if (sweep == nullptr || kernel.flops == 0) continue;
      heights.push_back(kernel.flops * rate(*sweep, Scope::kernel) / 1e9);
      trace.marks.push_back({kernel.flops / kernel.bytes, heights.back()});
    }
  }
  if (!heights.empty()) chart.y.ticks = decades(heights);
  return chart;
}

}  // namespace

std::vector<Figure> figures(const Results& results) {
  std::vector<Figure> drawn;
  const auto add = [&](const std::string& name, const std::string& kernel, const Chart& chart) {
    if (chart.traces.empty()) return;
    drawn.push_back({name, kernel, chart.title + ". " + chart.subtitle, chart_svg(chart)});
  };
  for (const Kernel& kernel : results.compared_kernels()) {
    for (const Scope scope : {Scope::kernel, Scope::trip}) {
      add(speed_name(kernel, scope), kernel.name, speed_chart(results, kernel, scope));
    }
  }
  add(roofline_name, "", roofline_chart(results));
  return drawn;
}

std::vector<std::string> figure_names(const Results& results) {
  std::vector<std::string> names = {roofline_name};
  for (const Kernel& kernel : results.kernels) {
    names.insert(names.end(), {speed_name(kernel, Scope::kernel), speed_name(kernel, Scope::trip)});
  }
  return names;
}

}  // namespace gpulab::study
