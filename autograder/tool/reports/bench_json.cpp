#include "reports/bench_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::reports {
namespace {

using Json = nlohmann::json;

std::string text(const Json& record, const char* key, const std::string& otherwise = "") {
  const bool given = record.contains(key) && !record.at(key).get<std::string>().empty();
  return given ? record.at(key).get<std::string>() : otherwise;
}

double number(const Json& record, const char* key) {
  return record.contains(key) && !record.at(key).is_null() ? record.at(key).get<double>() : 0;
}

double positive(const Json& record, const char* key) {
  if (number(record, key) > 0) return number(record, key);
  throw std::invalid_argument(fmt::format("\"{}\" must be above zero", key));
}

BenchStatus read_status(const std::string& name) {
  for (const BenchStatus status : {BenchStatus::ok, BenchStatus::wrong, BenchStatus::not_started,
                                   BenchStatus::compile_error, BenchStatus::not_measured}) {
    if (name == status_name(status)) return status;
  }
  throw std::invalid_argument("\"status\" must be ok, wrong, not-started or the like");
}

BenchRow read_row(const Json& record) {
  BenchRow row;
  row.case_name = record.at("case").get<std::string>();
  row.task = record.at("task").get<std::string>();
  row.label = text(record, "label", row.task);
  row.group = text(record, "group");
  row.baseline = text(record, "baseline");
  row.unit = text(record, "unit");
  row.message = text(record, "message");
  row.status = read_status(text(record, "status"));
  row.size = static_cast<std::int64_t>(number(record, "size"));
  row.baseline_seconds = number(record, "baseline_seconds");
  row.baseline_rate = number(record, "baseline_rate");
  if (row.timed()) {
    row.seconds = positive(record, "seconds");
    row.ratio = positive(record, "baseline_seconds") / row.seconds;
    row.spread = number(record, "spread");
    row.rate = number(record, "rate");
  }
  return row;
}

template <typename Named>
Named& find_or_add(std::vector<Named>& all, const std::string& name) {
  for (Named& one : all) {
    if (one.name == name) return one;
  }
  all.emplace_back().name = name;
  return all.back();
}

void read_sweep_point(const Json& record, LabBench& bench) {
  const SweepPoint point{static_cast<std::int64_t>(positive(record, "size")),
                         positive(record, "seconds")};
  Sweep& sweep = find_or_add(bench.sweeps, record.at("sweep").get<std::string>());
  sweep.size_label = text(record, "size_label", sweep.size_label);
  Series& series = find_or_add(sweep.series, record.at("series").get<std::string>());
  std::erase_if(series.points, [&](const SweepPoint& old) { return old.size == point.size; });
  auto place = series.points.begin();
  while (place != series.points.end() && place->size < point.size) ++place;
  series.points.insert(place, point);
}

/// Tables and plots become files, which must be neither elsewhere nor the ladder or the sweep.
std::string file_part(const Json& record, const char* key) {
  const std::string name = text(record, key);
  const char* allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  const bool is_plain = !name.empty() && name.find_first_not_of(allowed) == name.npos;
  if (is_plain && name != "ladder" && name != "sweep") return name;
  throw std::invalid_argument(fmt::format(
      "a {}'s name must be of lowercase letters, digits and hyphens, and not ladder or sweep",
      key));
}

void read_table_line(const Json& record, LabBench& bench) {
  BenchTable& table = find_or_add(bench.tables, file_part(record, "table"));
  table.lines.emplace_back(table.columns.size());
  for (const Json& given : record.at("cells")) {
    const std::string column = given.at("column").get<std::string>();
    if (!tool::contains(table.columns, column)) {
      table.columns.push_back(column);
      for (auto& line : table.lines) line.emplace_back();
    }
    const auto place = std::ranges::find(table.columns, column);
    BenchTable::Cell& cell = table.lines.back()[place - table.columns.begin()];
    if (given.contains("value") && given.at("value").is_number()) {
      cell.number = number(given, "value");
    } else {
      cell.text = text(given, "value");
    }
  }
}

void read_plot(const Json& record, LabBench& bench) {
  LinePlot& plot = find_or_add(bench.plots, file_part(record, "plot"));
  plot.title = text(record, "title", plot.name);
  plot.x_label = text(record, "x_label");
  plot.y_label = text(record, "y_label");
  plot.log_x = record.contains("log_x");
  plot.log_y = record.contains("log_y");
  plot.curves.clear();
  for (const Json& given : record.at("curves")) {
    Curve& curve = plot.curves.emplace_back();
    curve.name = text(given, "name");
    if (given.contains("line")) curve.drawn = Curve::Drawn::line;
    if (given.contains("guide")) curve.drawn = Curve::Drawn::guide;
    for (const Json& point : given.at("points")) {
      if (!point.contains("x") || !point.contains("y")) continue;  // It was not finite.
      curve.points.push_back({number(point, "x"), number(point, "y")});
    }
  }
}

/// A task may meet one fault in every case. It is told once.
void read_problem(const Json& record, LabBench& bench) {
  const BenchProblem problem{record.at("task").get<std::string>(),
                             read_status(text(record, "problem")), text(record, "message")};
  for (const BenchProblem& known : bench.problems) {
    if (known.task == problem.task && known.status == problem.status) return;
  }
  bench.problems.push_back(problem);
}

Json row_json(const LabBench& bench, const BenchRow& row) {
  const auto if_measured = [](double value) { return value > 0 ? Json(value) : Json(); };
  Json json;
  json["lab"] = bench.lab;
  json["device"] = bench.device;
  json["device_is_cpu"] = bench.device_is_cpu;
  json["task"] = row.task;
  json["size"] = row.size;
  json["baseline"] = row.baseline;
  json["ratio"] = if_measured(row.ratio);
  json["target"] = row.target ? Json(*row.target) : Json();
  json["target_met"] = row.target ? Json(row.meets_target()) : Json();
  json["case"] = row.case_name;
  json["label"] = row.label;
  json["status"] = status_name(row.status);
  if (!row.group.empty()) json["group"] = row.group;
  if (!row.message.empty()) json["message"] = row.message;
  if (row.seconds > 0) {
    json["seconds"] = row.seconds;
    json["spread"] = row.spread;
    json["rate"] = if_measured(row.rate);
    json["baseline_seconds"] = row.baseline_seconds;
    json["baseline_rate"] = if_measured(row.baseline_rate);
    json["unit"] = row.unit;
  }
  return json;
}

Json problem_json(const std::string& lab, const BenchProblem& problem) {
  Json json;
  json["lab"] = lab;
  json["task"] = problem.task;
  json["status"] = status_name(problem.status);
  json["message"] = problem.details;
  return json;
}

Json series_json(const std::string& lab, const Sweep& sweep, const Series& series) {
  const SweepPoint* from = crossover(series, sweep.series.front());
  Json json;
  json["lab"] = lab;
  json["sweep"] = sweep.name;
  json["series"] = series.name;
  json["baseline"] = sweep.series.front().name;
  json["wins_from"] = from ? Json(from->size) : Json();
  for (const SweepPoint& point : series.points) {
    json["sizes"].push_back(point.size);
    json["seconds"].push_back(point.seconds);
  }
  return json;
}

Json table_json(const std::string& lab, const BenchTable& table) {
  Json json;
  json["lab"] = lab;
  json["table"] = table.name;
  json["columns"] = table.columns;
  for (const std::vector<BenchTable::Cell>& cells : table.lines) {
    Json line = Json::array();
    for (const BenchTable::Cell& cell : cells) {
      line.push_back(cell.number ? Json(*cell.number) : Json(cell.text));
    }
    json["lines"].push_back(line);
  }
  return json;
}

Json remark_json(const std::string& lab, const std::string& message) {
  return {{"lab", lab}, {"message", message}};
}

}  // namespace

bool read_bench_records(const std::string& lines, LabBench& bench) {
  bool done = false;
  for (const std::string& line : tool::split_lines(lines.substr(0, lines.rfind('\n') + 1))) {
    try {
      const Json record = Json::parse(tool::printable(line));
      if (record.contains("sweep")) {
        read_sweep_point(record, bench);
      } else if (record.contains("table")) {
        read_table_line(record, bench);
      } else if (record.contains("plot")) {
        read_plot(record, bench);
      } else if (record.contains("problem")) {
        read_problem(record, bench);
      } else if (record.contains("device")) {
        bench.device = text(record, "device");
        bench.device_is_cpu = record.contains("cpu");
      } else if (record.contains("done")) {
        done = true;
      } else {
        bench.rows.push_back(read_row(record));
      }
    } catch (const std::exception& error) {
      throw tool::Error(fmt::format("the benchmark of {} wrote a bad record ({}): {}", bench.lab,
                                    error.what(), tool::printable(line)));
    }
  }
  return done;
}

std::string bench_json(const std::vector<LabBench>& benches, const std::vector<LeftOut>& left_out) {
  Json json;
  json["format"] = 1;
  json["device"] = benches.empty() ? "" : benches.front().device;
  for (const char* list :
       {"results", "means", "sweeps", "problems", "tables", "notes", "left_out"}) {
    json[list] = Json::array();
  }
  for (const LeftOut& lab : left_out) json["left_out"].push_back(remark_json(lab.lab, lab.reason));
  for (const LabBench& bench : benches) {
    for (const BenchRow& row : bench.rows) json["results"].push_back(row_json(bench, row));
    for (const BenchRow& mean : bench.means) json["means"].push_back(row_json(bench, mean));
    for (const BenchTable& table : bench.tables)
      json["tables"].push_back(table_json(bench.lab, table));
    for (const std::string& note : bench.notes)
      json["notes"].push_back(remark_json(bench.lab, note));
    for (const Sweep& sweep : bench.sweeps) {
      for (const Series& series : sweep.series) {
        json["sweeps"].push_back(series_json(bench.lab, sweep, series));
      }
    }
    for (const BenchProblem& problem : bench.problems) {
      json["problems"].push_back(problem_json(bench.lab, problem));
    }
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gpulab::reports
