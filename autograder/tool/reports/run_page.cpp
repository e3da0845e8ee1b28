#include <fmt/core.h>

#include <algorithm>

#include "reports/cards.hpp"
#include "reports/costs.hpp"
#include "reports/estimates.hpp"
#include "reports/page.hpp"
#include "reports/reading.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::Launch;
using tool::RunResult;

constexpr std::size_t launches_at_most = 200;

Html verdict(const RunResult& run) {
  std::int64_t errors = 0, warnings = 0;
  for (const tool::Finding& finding : run.findings) ++(finding.is_error() ? errors : warnings);
  std::string text = errors > 0 ? counted(errors, "error") : "No error";
  if (warnings > 0) text += " and " + counted(warnings, "warning");
  text += " found";
  if (run.failure)
    text = run.findings.empty() ? "The program failed" : "The program failed. " + text;

  const bool failed = errors > 0 || run.failure;
  return markup(
      "<p class='verdict {}'>{}</p>\n<p class='muted'>{} on the simulator. Exit status {}.</p>\n",
      {failed                               ? "bad"
       : warnings > 0 || run.exit_code != 0 ? "warn"
                                            : "good",
       text, counted(static_cast<std::int64_t>(run.launches.size()), "launch"),
       std::to_string(run.exit_code)});
}

std::string shape(const tool::Dimensions& size) {
  if (size.z > 1) return fmt::format("{}×{}×{}", size.x, size.y, size.z);
  return size.y > 1 ? fmt::format("{}×{}", size.x, size.y) : std::to_string(size.x);
}

Html launch_row(const Launch& launch) {
  const tool::Counters& counters = launch.counters;
  const auto total = [&](const char* first, const char* second = "") {
    return with_commas(static_cast<std::int64_t>(tool::count_of(counters, first) +
                                                 tool::count_of(counters, second)));
  };
  Html cells = markup("<td><code>{}</code></td>", {launch.kernel});
  for (const std::string& number :
       {launch.line > 0 ? std::to_string(launch.line) : "", shape(launch.grid), shape(launch.block),
        total("global_load_sectors"),
        quotient(counters, "global_load_sectors", "global_load_requests"),
        total("global_store_sectors"),
        quotient(counters, "global_store_sectors", "global_store_requests"),
        total("shared_load_conflicts", "shared_store_conflicts"),
        total("global_atomics", "shared_atomics"), total("barriers"),
        quotient(counters, "active_lanes", "requests"), total("busiest_thread_work")}) {
    cells += markup("<td class='number'>{}</td>", {number});
  }
  return markup("<tr>{}</tr>\n", {cells});
}

Html launch_table(const std::vector<Launch>& launches) {
  if (launches.empty()) return {};
  Html head = markup("<th>Kernel</th>"), rows;
  for (const char* column :
       {"Line", "Grid", "Block", "Sectors loaded", "per request", "Sectors stored", "per request",
        "Bank conflicts", "Atomics", "Barriers", "Active lanes", "Busiest thread's accesses"}) {
    head += markup("<th class='number'>{}</th>", {column});
  }
  const std::size_t shown = std::min(launches.size(), launches_at_most);
  for (std::size_t i = 0; i < shown; ++i) rows += launch_row(launches[i]);
  Html table = reports::table(head, rows);
  if (shown < launches.size()) {
    table += markup(
        "<p class='muted'>These are the first {} of {} launches. The rest of this page counts them "
        "all, and <code>--json</code> lists them all.</p>\n",
        {std::to_string(shown), with_commas(static_cast<std::int64_t>(launches.size()))});
  }
  return table;
}

std::vector<Profile> profiles_by_kernel(const std::vector<Launch>& launches) {
  std::vector<Profile> kernels;
  for (const Launch& launch : launches) {
    const std::string name = "`" + launch.kernel + "`";
    auto kernel =
        std::ranges::find_if(kernels, [&](const Profile& known) { return known.name == name; });
    if (kernel == kernels.end()) kernel = kernels.insert(kernel, {name});
    kernel->add(launch.counters, launch.lines);
    ++kernel->counters["launches"];
  }
  return kernels;
}

Html kernel_details(const std::vector<Profile>& kernels, const Sources& sources) {
  Html html;
  for (const Profile& kernel : kernels) {
    Listing listing(sources);
    add_costs(listing, kernel);
    html += folded(markup("{}: lines and counters", {prose(kernel.name)}),
                   listing.excerpt(2) += counter_list(kernel.counters));
  }
  return html;
}

Html whole_source(const RunResult& run, const std::vector<Profile>& kernels) {
  Profile all;
  for (const Profile& kernel : kernels) all.add({}, kernel.lines);
  Listing listing(run.sources);
  add_costs(listing, all);
  for (const tool::Finding& finding : run.findings) {
    for (const tool::Location& location : finding.locations) {
      listing.mark({location.file, location.line, finding.kind});
    }
  }
  if (all.lines.empty()) return titled("Source", listing.whole());
  return titled("Cost per line", cost_key() += listing.whole());
}

}  // namespace

std::string run_page(const RunResult& run) {
  Html findings;
  for (const tool::Finding& finding : run.findings) findings += finding_card(finding, run.sources);
  const std::vector<Profile> kernels = profiles_by_kernel(run.launches);

  Html body = markup("<h1>{}</h1>\n{}", {file_name(run.program), verdict(run)});
  if (!kernels.empty()) body += glossary();
  if (run.failure) body += failure_card(*run.failure, run.sources);
  body += titled("Findings", findings);
  body += titled("Estimated time", estimate_section(run.timeline));
  body += titled("Worst memory accesses", worst_accesses(kernels, run.sources));
  body += titled("Launches", launch_table(run.launches) += kernel_details(kernels, run.sources));
  body += whole_source(run, kernels);
  body += readings(body);
  return document(file_name(run.program) + " - gpulab run", body);
}

}  // namespace gpulab::reports
