#include "reports/estimates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gpulab/base64.hpp>
#include <map>
#include <span>

#include "reports/listing.hpp"
#include "reports/page.hpp"
#include "reports/plots.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::Estimate;
using tool::Operation;

constexpr std::size_t kernels_shown = 8;
constexpr std::size_t kernels_plotted = 4;  // as many as a plot has colours
constexpr std::size_t operations_drawn = 400;
constexpr std::size_t streams_drawn = 16;
constexpr const char* lecture = "lectures/00-time-model.md";

std::string time_text(double microseconds) { return duration(microseconds / 1e6); }

/// All launches of one kernel. The longest speaks for them.
struct KernelTime {
  const Operation* longest;
  std::int64_t launches = 0;
  double microseconds = 0;

  [[nodiscard]] const Estimate& estimate() const { return *longest->estimate; }
};

/// In the order in which they first ran.
std::vector<KernelTime> kernel_times(const std::vector<Operation>& timeline) {
  std::vector<KernelTime> kernels;
  for (const Operation& launch : timeline) {
    auto kernel =
        std::ranges::find(kernels, launch.name, [](auto& each) { return each.longest->name; });
    if (kernel == kernels.end() && !launch.estimate) continue;
    if (kernel == kernels.end()) kernel = kernels.insert(kernel, {&launch});
    if (launch.estimate && launch.microseconds > kernel->longest->microseconds)
      kernel->longest = &launch;
    kernel->launches += launch.count;
    kernel->microseconds += launch.microseconds;
  }
  return kernels;
}

std::vector<KernelTime> longest(std::vector<KernelTime> kernels, std::size_t most) {
  if (kernels.size() <= most) return kernels;
  std::ranges::stable_sort(kernels, std::greater(), &KernelTime::microseconds);
  kernels.resize(most);
  return kernels;
}

std::string card_text(const Estimate& estimate) {
  return "the " + estimate.gpu_name + (estimate.is_measured ? "" : ", from its data sheet");
}

std::string launches_text(const KernelTime& kernel) {
  const std::string each = time_text(kernel.microseconds / static_cast<double>(kernel.launches));
  return kernel.launches == 1 ? each : fmt::format("{} × {}", with_commas(kernel.launches), each);
}

std::string cause_text(const Estimate& estimate) {
  std::string text = "limited by " + limit_in_words(estimate.limit);
  for (const tool::LineShare& line : estimate.lines) {
    text += fmt::format("{} {}:{} {:.0f}%", &line == &estimate.lines.front() ? ":" : ",",
                        file_name(line.file), line.line, 100 * line.share);
  }
  return text;
}

std::string registers_text(const Estimate& estimate) {
  if (!estimate.registers) return "";
  const auto [per_thread, spill_bytes, occupancy] = *estimate.registers;
  return fmt::format("{} a thread, {} spilled, occupancy {:.0f}%", counted(per_thread, "register"),
                     spill_bytes == 0 ? "none" : counted(spill_bytes, "byte"), 100 * occupancy);
}

double end_of(std::span<const Operation> timeline) {
  double end = 0;
  for (const Operation& each : timeline) end = std::max(end, each.start + each.microseconds);
  return end;
}

Html picture(const std::string& description, const std::string& svg) {
  return markup("<p><img class='plot' alt='{}' src='data:image/svg+xml;base64,{}'></p>\n",
                {description, to_base64(svg)});
}

Html limit_table(const Estimate& estimate) {
  std::vector<std::pair<std::string, double>> limits(estimate.limits.begin(),
                                                     estimate.limits.end());
  std::ranges::stable_sort(limits, std::greater(), &std::pair<std::string, double>::second);
  Html rows;
  for (const auto& [limit, microseconds] : limits) {
    if (microseconds < 0.01 * estimate.microseconds) continue;
    rows += markup(
        "<tr><td>{}</td><td class='number'>{}</td>"
        "<td><span class='bar' style='width:{}rem'></span></td></tr>\n",
        {limit_in_words(limit), time_text(microseconds),
         fmt::format("{:.1f}", 12 * microseconds / estimate.microseconds)});
  }
  return table(markup("<th>Limit of the longest launch</th><th class='number'>Time, if it were the "
                      "only one</th><th></th>"),
               rows);
}

Html roofline(const std::vector<KernelTime>& kernels) {
  LinePlot plot{.name = "",
                .title = "Roofline",
                .x_label = "operations per byte of main memory",
                .y_label = "billion operations a second",
                .log_x = true,
                .log_y = true,
                .curves = {}};
  std::map<bool, const Estimate*> roofs;
  double least = 1;
  double most = 100;
  for (const KernelTime& kernel : kernels) {
    const Estimate& estimate = kernel.estimate();
    if (estimate.operations == 0 || estimate.dram_bytes == 0) continue;
    const double intensity = estimate.operations / estimate.dram_bytes;
    plot.curves.push_back({kernel.longest->name,
                           Curve::Drawn::points,
                           {{intensity, estimate.operations / estimate.microseconds / 1e3}}});
    roofs[estimate.on_tensor_cores] = &estimate;
    least = std::min(least, intensity);
    most = std::max({most, intensity, estimate.on_tensor_cores ? 1000.0 : 0});
  }
  for (const auto& [on_tensor_cores, estimate] : roofs) {
    const double slope = estimate->peak_bytes_per_second / 1e9;
    const double peak = estimate->peak_operations_per_second / 1e9;
    plot.curves.push_back(
        {on_tensor_cores ? "the limit with tensor cores" : "the card's limit",
         Curve::Drawn::guide,
         {{least, least * slope}, {peak / slope, peak}, {std::max(most, peak / slope), peak}}});
  }
  if (roofs.empty()) return {};
  return picture(
      "Each kernel's speed against the card's limits",
      line_plot("Estimated, for the longest kernels. A multiply-add is one operation.", plot));
}

Html stream_picture(std::span<const Operation> timeline) {
  constexpr double left = 100;
  constexpr double width = 600;
  constexpr double row_height = 28;
  const std::map<std::string, std::pair<const char*, const char*>> kinds = {
      {"copy-to-device", {"c1", "copy to the device"}},
      {"copy-to-host", {"c2", "copy to the host"}},
      {"multiprocessors", {"c3", "kernels, and other work on the device"}}};
  const bool is_cut = timeline.size() > operations_drawn;
  timeline = timeline.first(std::min(timeline.size(), operations_drawn));
  const double scale = width / end_of(timeline);

  Svg svg;
  svg.text({margin, 32}, "Timeline", "title");
  svg.text({margin, 52},
           is_cut ? fmt::format("Estimated, for the first {} operations.", operations_drawn)
                  : "Estimated.",
           "muted");
  std::map<int, double> tops;
  for (const Operation& each : timeline) tops[each.stream] = 0;
  while (tops.size() > streams_drawn) tops.erase(std::prev(tops.end()));
  double y = 68;
  for (auto& [stream, top] : tops) {
    top = std::exchange(y, y + row_height);
    svg.text({left - 10, top + 16}, stream == 0 ? "default" : fmt::format("stream {}", stream),
             "end");
    svg.rect({left, top}, width, row_height - 6, "track");
  }
  for (const Operation& each : timeline) {
    if (!tops.contains(each.stream) || !kinds.contains(each.engine)) continue;
    svg.rect({left + scale * each.start, tops.at(each.stream)},
             std::max(1.0, scale * each.microseconds - 1), row_height - 6,
             fmt::format("solid {}", kinds.at(each.engine).first));
  }
  svg.text({left, y + 12}, "0", "muted");
  svg.text({left + width, y + 12}, time_text(end_of(timeline)), "muted end");
  double x = left;
  for (const auto& [engine, kind] : kinds) {
    svg.rect({x, y + 30}, 12, 12, fmt::format("solid {}", kind.first));
    svg.text({x + 18, y + 41}, kind.second, "");
    x += text_width(kind.second) + 22;
  }
  const std::string description = "When each stream copies and computes";
  return picture(description, svg.plot_file(left + width + margin, y + 60, description));
}

}  // namespace

std::string limit_in_words(const std::string& limit) {
  static const std::map<std::string, std::string> words = {
      {"launch", "the launch itself"},
      {"block-starts", "starting blocks"},
      {"dram", "main memory"},
      {"l2", "requests to the L2 cache"},
      {"l1-and-shared", "L1 and shared memory"},
      {"instructions", "instructions"},
      {"tensor-cores", "tensor cores"},
      {"atomics", "atomics on nearby addresses"},
      {"latency", "latency, with too few warps to hide it"}};
  return words.contains(limit) ? words.at(limit) : limit;
}

std::string estimate_summary(const std::vector<Operation>& timeline) {
  const std::vector<KernelTime> all = kernel_times(timeline);
  const std::vector<KernelTime> kernels = longest(all, kernels_shown);
  if (kernels.empty()) return "";
  std::string text = fmt::format("Estimated for {}:\n", card_text(kernels.front().estimate()));
  const auto others = static_cast<std::int64_t>(all.size() - kernels.size());
  std::size_t name_width = 0;
  std::size_t time_width = 0;
  for (const KernelTime& kernel : kernels) {
    name_width = std::max(name_width, display_width(kernel.longest->name));
    time_width = std::max(time_width, display_width(launches_text(kernel)));
  }
  for (const KernelTime& kernel : kernels) {
    text += fmt::format("  {:<{}}  {:>{}}  {}\n", kernel.longest->name, name_width,
                        launches_text(kernel), time_width, cause_text(kernel.estimate()));
    if (kernel.estimate().registers)
      text += fmt::format("  {:{}}  {}\n", "", name_width + time_width + 2,
                          registers_text(kernel.estimate()));
  }
  if (others > 0) text += fmt::format("  and {}\n", counted(others, "shorter kernel"));
  return text + fmt::format("  With copies, the GPU's work ends after {}. See {}\n",
                            time_text(end_of(timeline)), lecture);
}

Html estimate_section(const std::vector<Operation>& timeline) {
  const std::vector<KernelTime> kernels = kernel_times(timeline);
  if (kernels.empty()) return timeline.empty() ? Html() : stream_picture(timeline);
  Html html = markup(
      "<p>These are estimates for {}, and not measurements. The slowest of a launch's limits "
      "decides its time. <code>{}</code> explains each.</p>\n",
      {card_text(kernels.front().estimate()), lecture});
  for (const KernelTime& kernel : kernels) {
    html += folded(
        markup("<code>{}</code>: {}, {}",
               {kernel.longest->name, launches_text(kernel), cause_text(kernel.estimate())}),
        limit_table(kernel.estimate()) += registers_text(kernel.estimate()), kernels.size() == 1);
  }
  html += roofline(longest(kernels, kernels_plotted));
  return html += stream_picture(timeline);
}

}  // namespace gpulab::reports
