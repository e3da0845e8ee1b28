#include "reports/bench_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "reports/text.hpp"

namespace gpulab::reports {
namespace {

using tool::printable;

constexpr int bar_width = 12;

struct Style {
  bool colour;

  std::string paint(const char* code, const std::string& text) const {
    return colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  }
  std::string bold(const std::string& text) const { return paint("1", text); }
  std::string good(const std::string& text) const { return paint("32", text); }
  std::string bad(const std::string& text) const { return paint("31", text); }
  std::string status(BenchStatus status) const {
    return paint(status == BenchStatus::not_started ? "33" : "31", status_text(status));
  }
};

// Cells that line up with those of other lines, then free text that need not.
struct Line {
  std::vector<std::string> cells;
  std::string tail;
};

// The first column is set to the left, and the others, which hold numbers, to the right.
std::string align(const std::vector<Line>& lines) {
  std::vector<std::size_t> widths;
  for (const Line& line : lines) {
    widths.resize(std::max(widths.size(), line.cells.size()));
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(line.cells[i]));
    }
  }
  std::string text;
  for (const Line& line : lines) {
    std::string row = "  ";
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const std::string cell = printable(line.cells[i]);
      const std::string padding(widths[i] - display_width(line.cells[i]), ' ');
      row += "  " + (i == 0 ? cell + padding : padding + cell);
    }
    if (!line.cells.empty()) row += "  ";
    row += line.tail;
    row.erase(row.find_last_not_of(' ') + 1);
    text += row + '\n';
  }
  return text;
}

// Full at the baseline's speed.
std::string bar(double ratio) {
  const auto filled = static_cast<std::size_t>(std::lround(std::min(ratio, 1.0) * bar_width));
  return std::string(filled, '#') + std::string(bar_width - filled, '.');
}

Line row_line(const BenchRow& row, const Style& style) {
  if (!row.timed()) {
    const std::string why = row.message.empty() ? "" : ": " + printable(row.message);
    return {{row.label}, style.status(row.status) + why};
  }
  const bool is_mean = row.seconds == 0;
  const std::string target = target_text(row);
  return {{row.label, is_mean ? "" : duration(row.seconds),
           is_mean ? "" : fmt::format("{:.1f}%", 100 * row.spread), rate_text(row.rate, row.unit),
           ratio_text(row.ratio)},
          bar(row.ratio) + "  " + (row.meets_target() ? style.good(target) : style.bad(target))};
}

std::string ladder_table(const LabBench& bench, const Style& style) {
  std::vector<Line> lines = {{{"", "time", "spread", "rate", "ratio"}, ""}};
  for (const BenchPanel& panel : panels(bench)) {
    if (lines.size() > 1) lines.emplace_back();
    lines.push_back({{}, style.bold(printable(panel.heading))});
    for (const BenchRow* row : panel.rows) lines.push_back(row_line(*row, style));
    if (const BenchRow* row = panel.baseline) {
      lines.push_back({{row->baseline, duration(row->baseline_seconds), "",
                        rate_text(row->baseline_rate, row->unit), ratio_text(1)},
                       bar(1) + "  baseline"});
    }
  }
  return align(lines);
}

std::string sweep_table(const Sweep& sweep, const Style& style) {
  std::set<std::int64_t> sizes;
  std::vector<Line> lines = {{{}, style.bold(printable(sweep.name) + ", by size")},
                             {{sweep.size_label}, ""}};
  for (const Series& series : sweep.series) {
    lines.back().cells.push_back(series.name);
    for (const SweepPoint& point : series.points) sizes.insert(point.size);
  }
  for (const std::int64_t size : sizes) {
    Line& line = lines.emplace_back();
    line.cells.push_back(
        fmt::format("{:>{}}", with_commas(size), with_commas(*sizes.rbegin()).size()));
    for (const Series& series : sweep.series) {
      const SweepPoint* point = series.at(size);
      line.cells.push_back(point ? duration(point->seconds) : "-");
    }
  }
  for (std::size_t i = 1; i < sweep.series.size(); ++i) {
    const Series& series = sweep.series[i];
    lines.push_back(
        {{}, printable(fmt::format("  {} {}.", series.name, crossover_text(sweep, series)))});
  }
  return align(lines);
}

std::string own_table(const BenchTable& table, const Style& style) {
  std::vector<Line> lines = {{{}, style.bold(printable(table.name))}, {table.columns, ""}};
  for (const std::vector<BenchTable::Cell>& cells : table.lines) {
    Line& line = lines.emplace_back();
    for (const BenchTable::Cell& cell : cells) {
      const double number = cell.number.value_or(0);
      const char* form = std::abs(number) >= 1000 ? "{:.0f}" : "{:.4g}";
      line.cells.push_back(cell.number ? fmt::format(fmt::runtime(form), number) : cell.text);
    }
  }
  return align(lines);
}

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + tool::replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string table_csv(const BenchTable& table) {
  std::vector<std::string> texts;
  for (const std::string& column : table.columns) texts.push_back(csv_cell(column));
  std::string csv = tool::join(texts, ",") + '\n';
  for (const std::vector<BenchTable::Cell>& cells : table.lines) {
    texts.clear();
    for (const BenchTable::Cell& cell : cells) {
      texts.push_back(cell.number ? fmt::format("{}", *cell.number) : csv_cell(cell.text));
    }
    csv += tool::join(texts, ",") + '\n';
  }
  return csv;
}

std::string bench_table(const LabBench& bench, bool colour) {
  const Style style{colour};
  const std::string where = bench.device.empty() ? "" : " on " + bench.device_text();
  std::string text = style.bold(printable(bench.lab + where)) + '\n';
  if (!bench.rows.empty()) text += ladder_table(bench, style);
  for (const Sweep& sweep : bench.sweeps) text += '\n' + sweep_table(sweep, style);
  for (const BenchTable& table : bench.tables) text += '\n' + own_table(table, style);
  const bool has_figures = !bench.rows.empty() || !bench.tables.empty();
  if (has_figures && !(bench.notes.empty() && bench.problems.empty())) text += '\n';
  for (const std::string& note : bench.notes) text += "  " + printable(note) + '\n';
  for (const BenchProblem& problem : bench.problems) {
    text += fmt::format("  {}: {}\n", printable(problem.task), style.status(problem.status));
    for (const std::string& line : tool::split_lines(problem.details)) {
      text += "      " + printable(line) + '\n';
    }
  }
  return text;
}

std::string target_summary(const std::vector<LabBench>& benches) {
  std::int64_t met = 0;
  std::string others;
  for (const LabBench& bench : benches) {
    for (const BenchPanel& panel : panels(bench)) {
      for (const BenchRow* row : panel.rows) {
        if (!row->target) continue;
        met += row->meets_target();
        if (row->meets_target()) continue;
        others += fmt::format("  {} / {}, {}: {}, {}\n", bench.lab, row->label, panel.heading,
                              row->timed() ? ratio_text(row->ratio) : status_text(row->status),
                              target_text(*row));
      }
    }
    for (const BenchProblem& problem : bench.problems) {
      others +=
          fmt::format("  {} / {}: {}\n", bench.lab, problem.task, status_text(problem.status));
    }
  }
  return printable(counted(met, "target") + " met" +
                   (others.empty() ? ".\n" : ". These fell short:\n" + others));
}

}  // namespace gpulab::reports
