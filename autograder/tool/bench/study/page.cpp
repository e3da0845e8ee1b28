#include "bench/study/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/text.hpp"
#include "bench/study/analysis.hpp"
#include "bench/study/labels.hpp"
#include "bench/study/page_parts.hpp"
#include "reports/text.hpp"

namespace gpulab::study {
using reports::duration;
using reports::figure;
using reports::markup;
namespace {

/// Two pictures of this side fill more than any processor's cache.
constexpr int beyond_caches = 8192;

Html& operator<<(Html& page, const Html& more) { return page += more; }

Html optional_figure(std::optional<double> value, double unit = 1) {
  return value ? Html(figure(*value / unit)) : Html();
}

/// A cause, which is written to follow a colon, made to stand alone. A path keeps its case.
std::string sentence(std::string text) {
  if (text.empty()) return text;
  if (text.find('/') > text.find(' ')) text[0] = static_cast<char>(std::toupper(text[0] & 0xff));
  return text.ends_with('.') ? text : text + '.';
}

Html winner(const Results& results, const Kernel& kernel, Scope scope) {
  const std::vector<Ranked> ranks = ranking(results, kernel, scope);
  if (ranks.empty()) return {};
  const std::string lead = ranks.size() == 1
                               ? "the only one measured"
                               : fmt::format("{} times {}", figure(ranks[0].rate / ranks[1].rate),
                                             label(results, ranks[1].platform));
  return two_lines(markup("<b>{}</b>, {}&nbsp;Gpixel/s",
                          {label(results, ranks[0].platform), figure(ranks[0].rate / 1e9)}),
                   lead);
}

Html winners_section(const Results& results) {
  std::vector<HtmlRow> rows;
  for (const Kernel& kernel : results.compared_kernels()) {
    rows.push_back({kernel.title, winner(results, kernel, Scope::kernel),
                    winner(results, kernel, Scope::trip)});
  }
  if (rows.empty()) return {};
  Html page = paragraph("The fastest platform on large pictures, and its lead over the next.");
  if (const std::string warning = noise_warning(results); !warning.empty()) {
    page << markup("<p class='warn'>{}</p>\n", {warning});
  }
  return page << html_table({"Kernel", "The kernel alone", "With upload and download"}, rows, true);
}

Html devices_of(const Results& results, const Platform& platform) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> details;
  for (const Sweep& sweep : results.sweeps) {
    if (sweep.platform != platform.name || sweep.samples.empty()) continue;
    std::vector<std::string>& known = details[{sweep.device, sweep.kind}];
    if (!tool::contains(known, sweep.detail)) known.push_back(sweep.detail);
  }
  Html page;
  for (const auto& [device, known] : details) {
    const auto& [name, kind] = device;
    page << markup("<p>{} <span class='tag{}'>{}</span> <span class='muted'>{}</span></p>\n",
                   {name, kind == "cpu" || kind == "gpu" ? "" : " unlike", kind_text(kind),
                    tool::join(known, " and ")});
  }
  return page;
}

Html platforms_section(const Results& results) {
  Html list;
  for (const Platform& platform : results.platforms) {
    Html entry = devices_of(results, platform);
    if (!entry.empty()) entry << markup("<small>{}</small>", {platform.about});
    for (const Gap& gap : gaps(results, platform)) {
      const Sweep& sweep = *gap.sweep;
      const Html cause = tool::contains(sweep.message, "\n") ? reports::preformatted(sweep.message)
                                                             : paragraph(sentence(sweep.message));
      entry << markup(
          "<p class='{}'><b>{}</b></p>{}<small>{}</small>",
          {sweep.failed() ? "bad" : "warn", gap.heading(), cause, reports::prose(sweep.cure)});
    }
    if (entry.empty()) entry = markup("<p class='muted'>not run</p>");
    list << markup("<dt>{}</dt><dd>{}</dd>\n", {platform.title, entry});
  }
  Html page = markup("<dl class='platforms'>\n{}</dl>\n", {list});
  const auto is_stand_in = [](const Sweep& sweep) { return sweep.hardware() != sweep.device; };
  if (std::ranges::any_of(results.sweeps, is_stand_in)) {
    page << paragraph(
        "A CPU device or a software renderer runs on the processor. Its times say nothing about "
        "any GPU.");
  }
  return page;
}

Html plots_of(const std::vector<Figure>& figures, const std::string& kernel) {
  Html plots;
  for (const Figure& each : figures) {
    if (each.kernel == kernel) plots << picture(each);
  }
  return plots.empty() ? plots : markup("<div class='plots'>\n{}</div>\n", {plots});
}

Html speed_section(const Results& results, const std::vector<Figure>& figures) {
  Html page;
  for (const Kernel& kernel : results.compared_kernels()) {
    page << markup("<p class='lead'><b>{}.</b> {}</p>\n", {kernel.title, kernel.about})
         << plots_of(figures, kernel.name);
  }
  if (page.empty()) return page;
  Html start = paragraph(
      "A line that still climbs is paying a fixed cost, such as a launch. One that falls has "
      "outgrown a cache.");
  return start << page;
}

Html crossover_table(const Results& results, const Platform& rival) {
  std::vector<HtmlRow> rows;
  for (const Kernel& kernel : results.compared_kernels()) {
    const Sweep* holder = results.measured(rival, kernel);
    if (holder == nullptr) continue;
    rows.push_back({kernel.title});
    for (const Platform& platform : results.platforms) {
      const Sweep* sweep = results.measured(platform, kernel);
      const bool is_earlier_rival = platform.rival && &platform <= &rival;
      if (sweep == nullptr || is_earlier_rival) continue;
      HtmlRow& row = rows.emplace_back(HtmlRow{label(results, platform)});
      for (const Scope scope : {Scope::kernel, Scope::trip, Scope::first}) {
        const std::string text = crossover_text(*sweep, *holder, scope);
        const bool wins = text == "always" || text.starts_with("from");
        row.push_back(text.empty()
                          ? Html()
                          : markup("<span class='{}'>{}</span>", {wins ? "good" : "muted", text}));
      }
    }
    if (rows.back().size() == 1) rows.pop_back();
  }
  return html_table({"Beats " + rival.title, two_lines("Kernel", "alone"),
                     two_lines("With", "transfers"), two_lines("And with", "set-up")},
                    rows);
}

Html crossover_section(const Results& results) {
  Html tables;
  for (const Platform& rival : results.platforms) {
    if (rival.rival) tables << crossover_table(results, rival);
  }
  if (tables.empty()) return tables;
  Html page = paragraph(
      "The smallest measured picture from which a platform stays ahead. The true crossing lies "
      "between that side and half of it. “Not by” gives the largest size that both reached, and "
      "“last at” the end of a lead that did not hold.");
  return page << markup("<div class='plots'>\n{}</div>\n", {tables});
}

Html time_table(const Results& results, bool of_largest) {
  std::vector<HtmlRow> rows;
  for (const Kernel& kernel : results.compared_kernels()) {
    rows.push_back({kernel.title});
    for (const Platform& platform : results.platforms) {
      const Sweep* sweep = results.measured(platform, kernel);
      if (sweep == nullptr) continue;
      const Sample& sample = of_largest ? sweep->samples.back() : sweep->samples.front();
      const auto shown = [](double time) { return time > 0 ? Html(duration(time)) : Html(); };
      const bool is_timed = !sweep->is_estimate();
      rows.push_back({label(results, platform), side_text(sample.side), shown(sample.setup),
                      shown(sample.upload), shown(sample.kernel), shown(sample.download),
                      is_timed ? fmt::format("{:.0f}%", 100 * sample.spread) : "",
                      is_timed ? split_bar(sample) : Html()});
    }
  }
  return html_table(
      {"Platform", "Picture", "Set-up", "Upload", "Kernel", "Download", "Spread", split_bar_key()},
      rows);
}

Html time_section(const Results& results) {
  if (results.compared_kernels().empty()) return {};
  Html page = paragraph(
      "On the largest picture that each platform reached. Set-up is paid once: opening the device, "
      "compiling the kernel if that happens at run time, allocating, and whatever the first pass "
      "takes beyond a later one. The rest is paid for every picture.");
  return page << time_table(results, true)
              << reports::folded("The same for the smallest picture", time_table(results, false));
}

Html roofline_section(const Results& results, const std::vector<Figure>& figures) {
  std::vector<HtmlRow> rows;
  bool may_be_cached = false;
  for (const Platform& platform : results.platforms) {
    const Ceilings top = ceilings(results, platform);
    if (!top.has_roof()) continue;
    may_be_cached |= top.memory_side < beyond_caches;
    rows.push_back({label(results, platform), duration(*top.launch_seconds),
                    optional_figure(top.link_bytes_per_second, 1e9),
                    optional_figure(top.memory_bytes_per_second, 1e9),
                    optional_figure(top.flops_per_second, 1e9), figure(top.ridge())});
  }
  if (rows.empty()) return {};
  Html page = paragraph(
      "No figure here is from a data sheet. Launch is the time to copy the smallest picture. Link "
      "and memory are from transferring and copying the largest. Arithmetic is from a long chain "
      "of multiply-adds. Each is what that platform's compiler and driver reached.");
  if (may_be_cached) {
    page << markup(
        "<p class='warn'>Not every copy reached {}, so a memory ceiling may be a cache's.</p>\n",
        {side_text(beyond_caches)});
  }
  page << plots_of(figures, "")
       << html_table({"Platform", "Launch", two_lines("Link", "GB/s"), two_lines("Memory", "GB/s"),
                      two_lines("Arithmetic", "GFLOP/s"), two_lines("Ridge", "FLOP a byte")},
                     rows);
  page << paragraph(
      "Each kernel's speed as a share of the roof above it. The ceiling on flops does not apply to "
      "integer work, so those kernels are not in the plot, and their share is of the memory's "
      "ceiling alone. A picture that stays in a cache can pass 100%.");
  return page << platform_by_kernel(
             results, [&](const Platform& platform, const Kernel& kernel, const Sweep& sweep) {
               const auto share = share_of_roof(sweep, kernel, ceilings(results, platform));
               return share ? Html(fmt::format("{:.{}f}%", 100 * *share, *share < 0.1 ? 1 : 0))
                            : Html();
             });
}

Html cost_section(const Results& results, const Costs& costs) {
  const auto table = [&](std::optional<double> Cost::*unit) {
    return platform_by_kernel(results, [&](const Platform&, const Kernel&, const Sweep& sweep) {
      const auto speed = [&](Scope scope) {
        return optional_figure(rate_per(sweep, scope, costs, unit), 1e6);
      };
      const bool copies = sweep.samples.back().upload > 0;
      return two_lines(speed(Scope::kernel), copies ? speed(Scope::trip) : Html());
    });
  };
  std::vector<HtmlRow> rows;
  bool is_complete = true;
  for (const std::string& name : hardware_of(results)) {
    const Cost* known = costs.of(name);
    const Cost cost = known != nullptr ? *known : Cost{};
    is_complete &= cost.price && cost.watts;
    rows.push_back({name, cost.price ? fmt::format("{} {}", *cost.price, costs.currency) : "",
                    cost.watts ? fmt::format("{} W", *cost.watts) : "", cost.source});
  }
  Html page = html_table({"Device", "Price", "Power", "Source"}, rows, true);
  if (!is_complete) {
    page << paragraph(fmt::format(
        "The study knows no prices or wattages of its own. Write yours into `{}`, and run "
        "`./gpulab study --redraw`.",
        costs.file));
  }
  for (const Cost* cost : unused_costs(results, costs)) {
    page << markup("<p class='warn'>“{}” in {} matches no device that was measured.</p>\n",
                   {cost->name, costs.file});
  }
  Html tables =
      reports::titled("Megapixels a second for each " + costs.currency, table(&Cost::price), 3);
  tables << reports::titled("Megapixels a second for each watt", table(&Cost::watts), 3);
  if (tables.empty()) return page;
  return page
         << tables
         << paragraph(
                "The upper figure is the kernel's alone, and the lower includes transfers. One "
                "thread is charged for the whole processor, and a GPU is not charged for its "
                "host.");
}

Html effort_section(const Results& results) {
  const std::vector<Kernel> kernels = results.compared_kernels();
  HtmlRow heads = {"Platform", "Shared code"};
  for (const Kernel& kernel : kernels) heads.emplace_back(kernel.title);
  std::vector<HtmlRow> rows;
  std::vector<std::string> works;
  for (const Platform& platform : results.measured_platforms()) {
    HtmlRow& row = rows.emplace_back(HtmlRow{
        platform.title, platform.host_lines > 0 ? std::to_string(platform.host_lines) : ""});
    for (const Kernel& kernel : kernels) {
      const Sweep* sweep = results.measured(platform, kernel);
      row.emplace_back(sweep != nullptr ? std::to_string(sweep->lines) : "");
      if (sweep == nullptr || sweep->work.empty()) continue;
      if (!tool::contains(works, sweep->work)) works.push_back(sweep->work);
      const auto note = std::ranges::find(works, sweep->work) - works.begin() + 1;
      row.back() = markup("<sup class='muted'>({})</sup> {}", {std::to_string(note), row.back()});
    }
  }
  Html page = paragraph(
      "Lines that are neither blank nor only a comment. Shared code sets up, transfers, launches "
      "and gathers windows, and is written once; the course's libraries are not counted. Lines "
      "are a crude measure: they miss the hours spent tuning and debugging.");
  page << html_table(heads, rows);
  for (std::size_t i = 0; i < works.size(); ++i) {
    page << markup("<small>({}) Includes all of {}.</small>\n", {std::to_string(i + 1), works[i]});
  }
  return page;
}

Html method_section(const Results& results) {
  Html page = paragraph(
      "Every pixel of every output was checked against the kernel's plain definition, before the "
      "timing and after it. Code that is wrong at any size gets no time at all.");
  page << paragraph(
      "Each time is the median of repeated runs after a warm-up, on the host's clock, from an idle "
      "device to an idle device. Spread is the width of the middle half of the kernel's runs. "
      "Set-up happens once, so it is a single reading. Caches are left warm on every platform. "
      "Transfers use ordinary host memory, unless the platform's name says pinned.");
  std::map<std::string, std::vector<std::string>> stops;
  for (const Platform& platform : results.platforms) {
    for (const Kernel& kernel : results.compared_kernels()) {
      const Sweep* sweep = results.measured(platform, kernel);
      if (sweep == nullptr || sweep->message.empty()) continue;
      stops[sweep->message].push_back(fmt::format("{} on {} at {}", kernel.title, platform.title,
                                                  side_text(sweep->samples.back().side)));
    }
  }
  for (const auto& [why, which] : stops) {
    page << paragraph(fmt::format("Stopped early, because {}: {}.", why, tool::join(which, "; ")));
  }
  return page;
}

}  // namespace

std::string report_page(const Results& results, const Costs& costs,
                        const std::vector<Figure>& figures) {
  Html contents;
  Html sections;
  const auto add = [&](const char* anchor, const char* title, const Html& body) {
    if (body.empty()) return;
    contents << markup("<a href='#{}'>{}</a>\n", {anchor, title});
    sections << markup("<h2 id='{}'>{}</h2>\n{}", {anchor, title, body});
  };
  add("winners", "Winners", winners_section(results));
  add("platforms", "Platforms", platforms_section(results));
  add("speed", "Speed by size", speed_section(results, figures));
  add("crossovers", "Crossovers", crossover_section(results));
  add("time", "Where the time goes", time_section(results));
  add("roofline", "Roofline", roofline_section(results, figures));
  add("cost", "Price and power", cost_section(results, costs));
  add("effort", "Effort", effort_section(results));
  add("method", "Method", method_section(results));

  std::set<std::string> dates;
  for (const Sweep& sweep : results.sweeps) dates.insert(sweep.date);
  return reports::document(
      results.title, markup("{}<h1>{}</h1>\n<p class='muted'>{} · {}</p>\n<nav>\n{}</nav>\n{}",
                            {study_style(), results.title, tool::join(hardware_of(results), " · "),
                             tool::join({dates.begin(), dates.end()}), contents, sections}));
}

}  // namespace gpulab::study
