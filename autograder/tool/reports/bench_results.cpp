#include "reports/bench_results.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

struct StatusWords {
  const char* name;
  const char* text;
};

StatusWords words(BenchStatus status) {
  constexpr StatusWords in_order[] = {{"ok", "ok"},
                                      {"wrong", "wrong result"},
                                      {"not-started", "not started"},
                                      {"compile-error", "does not compile"},
                                      {"crash", "crashed"},
                                      {"timeout", "ran out of time"},
                                      {"not-measured", "not measured"}};
  return in_order[static_cast<int>(status)];
}

void add_to_panel(std::vector<BenchPanel>& panels, const std::string& heading,
                  const BenchRow& row) {
  auto panel = panels.begin();
  const auto fits = [&] {
    return panel->heading == heading && panel->rows.front()->baseline == row.baseline;
  };
  while (panel != panels.end() && !fits()) ++panel;
  if (panel == panels.end()) panel = panels.insert(panel, {heading, {}, nullptr});
  panel->rows.push_back(&row);
  // Tasks that ran apart each timed the baseline. The last, the top of the ladder, is shown.
  if (row.baseline_seconds > 0) panel->baseline = &row;
}

}  // namespace

const char* status_name(BenchStatus status) { return words(status).name; }
const char* status_text(BenchStatus status) { return words(status).text; }

const SweepPoint* Series::at(std::int64_t size) const {
  for (const SweepPoint& point : points) {
    if (point.size == size) return &point;
  }
  return nullptr;
}

std::vector<BenchPanel> panels(const LabBench& bench) {
  std::vector<BenchPanel> result;
  for (const BenchRow& row : bench.rows) add_to_panel(result, row.case_name, row);
  for (const BenchRow& mean : bench.means) {
    add_to_panel(
        result, fmt::format("{}: geometric mean of {}", mean.case_name, counted(mean.size, "case")),
        mean);
  }
  return result;
}

std::vector<BenchRow> geometric_means(const std::vector<BenchRow>& rows) {
  std::vector<BenchRow> means;
  std::set<std::string> seen;
  for (const BenchRow& first : rows) {
    if (first.group.empty() || !seen.insert(first.group + '\n' + first.label).second) continue;

    std::set<std::string> cases;
    std::size_t timed = 0;
    double log_sum = 0;
    for (const BenchRow& row : rows) {
      if (row.group != first.group) continue;
      cases.insert(row.case_name);
      if (row.label != first.label || !row.timed()) continue;
      ++timed;
      log_sum += std::log(row.ratio);
    }

    BenchRow& mean = means.emplace_back();
    mean.case_name = first.group;
    mean.task = first.task;
    mean.label = first.label;
    mean.baseline = first.baseline;
    mean.size = static_cast<std::int64_t>(cases.size());
    if (timed == cases.size()) {
      mean.ratio = std::exp(log_sum / static_cast<double>(timed));
    } else {
      mean.status = BenchStatus::not_measured;
      mean.message = fmt::format("timed on {} of {}", timed, counted(mean.size, "case"));
    }
  }
  return means;
}

const SweepPoint* crossover(const Series& series, const Series& baseline) {
  const SweepPoint* first_win = nullptr;
  for (const SweepPoint& point : series.points) {
    const SweepPoint* rival = baseline.at(point.size);
    if (!rival) continue;
    if (point.seconds >= rival->seconds) {
      first_win = nullptr;
    } else if (!first_win) {
      first_win = &point;
    }
  }
  return first_win;
}

std::string crossover_text(const Sweep& sweep, const Series& series) {
  const Series& baseline = sweep.series.front();
  if (const SweepPoint* from = crossover(series, baseline)) {
    if (from == &series.points.front()) return fmt::format("beats {} at every size", baseline.name);
    return fmt::format("beats {} from {} {}", baseline.name, with_commas(from->size),
                       sweep.size_label);
  }
  for (const SweepPoint& point : series.points) {
    const SweepPoint* rival = baseline.at(point.size);
    if (rival && point.seconds < rival->seconds) {
      return fmt::format("beats {} at some sizes, but not at the largest", baseline.name);
    }
  }
  return fmt::format("never beats {} at these sizes", baseline.name);
}

std::string ratio_text(double ratio) {
  if (ratio < 0.01) return figure(ratio);
  return fmt::format("{:.3f}", std::floor(ratio * 1000 + 1e-9) / 1000);
}

std::string target_text(const BenchRow& row) {
  if (!row.target) return "";
  const bool has_three_decimals = std::llround(*row.target * 1000) % 10 != 0;
  return fmt::format("target {:.{}f} {}", *row.target, has_three_decimals ? 3 : 2,
                     row.meets_target() ? "met" : "MISSED");
}

std::string rate_text(double rate, const std::string& unit) {
  return rate > 0 ? figure(rate) + " " + unit : "";
}

}  // namespace gpulab::reports
