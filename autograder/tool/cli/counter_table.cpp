#include "cli/counter_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"

namespace gpulab::cli {
using namespace tool;
namespace {

using Row = std::vector<std::string>;

struct Column {
  std::string group, title;  ///< The two lines of its heading.
  std::vector<std::string> count;
  std::string per = {};
};

std::vector<Column> all_columns() {
  return {{"load", "requests", {"global_load_requests"}},
          {"sectors", "per load", {"global_load_sectors"}, "global_load_requests"},
          {"store", "requests", {"global_store_requests"}},
          {"sectors", "per store", {"global_store_sectors"}, "global_store_requests"},
          {"shared", "requests", {"shared_load_requests", "shared_store_requests"}},
          {"bank", "conflicts", {"shared_load_conflicts", "shared_store_conflicts"}},
          {"", "atomics", {"global_atomics", "shared_atomics"}},
          {"", "barriers", {"barriers"}},
          {"warp", "ops", {"warp_operations"}},
          {"active", "lanes", {"active_lanes"}, "requests"}};
}

/// Empty for zero, so that what counts stands out.
std::string cell(const Column& column, const Counters& counters) {
  std::uint64_t count = 0;
  for (const std::string& name : column.count) count += count_of(counters, name);
  const std::uint64_t per = column.per.empty() ? 1 : count_of(counters, column.per);
  if (count == 0 || per == 0) return "";
  if (column.per.empty()) return std::to_string(count);
  return fmt::format("{:.1f}", static_cast<double>(count) / static_cast<double>(per));
}

std::string aligned(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line = fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string place(const std::string& file, int line) {
  return fmt::format("{}:{}", fs::path(file).filename().string(), line);
}

std::string table_of(const Launch& launch) {
  std::vector<Row> rows = {{""}, {""}};
  for (const LineCost& line : launch.lines) rows.push_back({place(line.file, line.line)});
  rows.push_back({"in all"});
  for (const Column& column : all_columns()) {
    if (cell(column, launch.counters).empty()) continue;
    auto row = rows.begin();
    (row++)->push_back(column.group);
    (row++)->push_back(column.title);
    for (const LineCost& line : launch.lines) (row++)->push_back(cell(column, line.counters));
    row->push_back(cell(column, launch.counters));
  }
  return rows.front().size() == 1 ? "  nothing to count\n" : aligned(rows);
}

std::string shape(const Dimensions& size) {
  if (size.z > 1) return fmt::format("({}, {}, {})", size.x, size.y, size.z);
  return size.y > 1 ? fmt::format("({}, {})", size.x, size.y) : std::to_string(size.x);
}

std::string title_of(const Launch& launch) {
  const bool is_sample =
      launch.estimate && launch.estimate->sampled_blocks < launch.counters.at("blocks");
  return fmt::format("{}<<<{}, {}>>> at {}{}", launch.kernel, shape(launch.grid),
                     shape(launch.block), place(launch.file, launch.line),
                     is_sample ? ", from a sample of its blocks" : "");
}

}  // namespace

std::string counter_table(const std::vector<Launch>& launches, const Style& style) {
  if (launches.empty()) return "No kernel finished, so there is nothing to count.\n";
  std::string text;
  for (auto launch = launches.begin(); launch != launches.end();) {
    const std::string title = title_of(*launch);
    const auto next = std::find_if(launch, launches.end(), [&](const Launch& other) {
      return other.counters != launch->counters || title_of(other) != title;
    });
    const auto times = next - launch;
    text += fmt::format("\n{}{}\n{}", style.bold(title),
                        times > 1 ? fmt::format(", each of {} launches", times) : "",
                        table_of(*launch));
    launch = next;
  }
  return text;
}

}  // namespace gpulab::cli
