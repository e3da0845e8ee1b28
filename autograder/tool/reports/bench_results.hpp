// What one lab's benchmark measured, and the figures that follow from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/svg.hpp"

namespace gpulab::reports {

enum class BenchStatus { ok, wrong, not_started, compile_error, crash, timeout, not_measured };

const char* status_name(BenchStatus status);  ///< for JSON: "not-started"
const char* status_text(BenchStatus status);  ///< for people: "not started"

/// One task on one case. Its own figures mean nothing unless the status is `ok`.
struct BenchRow {
  std::string case_name;
  std::string task;
  std::string label;  ///< the task's name, unless the task has several rows in this case
  std::string group;  ///< cases of one group also get a geometric mean
  std::string baseline;
  std::string unit;
  std::int64_t size = 0;
  double seconds = 0;
  double spread = 0;
  double rate = 0;
  double baseline_seconds = 0;
  double baseline_rate = 0;
  double ratio = 0;  ///< the baseline's time over ours
  std::optional<double> target;
  BenchStatus status = BenchStatus::ok;
  std::string message;

  bool timed() const { return status == BenchStatus::ok; }
  bool meets_target() const { return timed() && ratio >= target.value_or(0); }
};

/// A task that did not get to the end of the benchmark.
struct BenchProblem {
  std::string task;
  BenchStatus status = BenchStatus::crash;
  std::string details;
};

struct SweepPoint {
  std::int64_t size = 0;
  double seconds = 0;
};

struct Series {
  std::string name;
  std::vector<SweepPoint> points;  ///< by ascending size

  const SweepPoint* at(std::int64_t size) const;
};

/// Times over a range of sizes. The first series is the baseline.
struct Sweep {
  std::string name;
  std::string size_label = "elements";
  std::vector<Series> series;
};

/// A benchmark's own measurements. A cell is a text, a number, or empty.
struct BenchTable {
  struct Cell {
    std::string text = {};
    std::optional<double> number = {};
  };

  std::string name;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> lines;  ///< each as long as `columns`
};

struct Curve {
  enum class Drawn { points, line, guide };

  std::string name;
  Drawn drawn = Drawn::points;
  std::vector<Point> points = {};
};

/// A benchmark's own plot: measured points, and the curves of models.
struct LinePlot {
  std::string name;
  std::string title;
  std::string x_label, y_label;
  bool log_x = false, log_y = false;
  std::vector<Curve> curves;
};

struct LabBench {
  std::string lab;  ///< "03-reductions"
  std::string title;
  std::string device;
  bool device_is_cpu = false;
  std::vector<BenchRow> rows;
  std::vector<BenchRow> means;  ///< see geometric_means()
  std::vector<Sweep> sweeps;
  std::vector<BenchProblem> problems;
  std::vector<BenchTable> tables;
  std::vector<LinePlot> plots;
  std::vector<std::string> notes;  ///< such as why a borrowed baseline is absent

  /// The device as tables and plots name it.
  std::string device_text() const { return device_is_cpu ? device + " (a CPU)" : device; }
};

/// A lab that this machine cannot time.
struct LeftOut {
  std::string lab;
  std::string reason;
};

/// The rows of one case, or the means of one group: a block of the table, a panel of the ladder.
struct BenchPanel {
  std::string heading;
  std::vector<const BenchRow*> rows;
  const BenchRow* baseline = nullptr;  ///< the row whose baseline figures stand for the panel
};

/// The cases in the order in which they were measured, then the groups. Points into `bench`.
std::vector<BenchPanel> panels(const LabBench& bench);

/// A row for each group and task, with the group as its case and the number of cases as its size.
/// A task that lacks a time for any case of the group gets no mean: the rest would flatter it.
std::vector<BenchRow> geometric_means(const std::vector<BenchRow>& rows);

/// The smallest measured size from which `series` stays faster than `baseline`, if there is one.
const SweepPoint* crossover(const Series& series, const Series& baseline);

/// "beats CPU from 100,000 elements"
std::string crossover_text(const Sweep& sweep, const Series& series);

/// Rounded down, so that a ratio just short of its target never prints as the target.
std::string ratio_text(double ratio);

/// "target 0.97 met", "target 0.97 MISSED", or nothing for a row with no target.
std::string target_text(const BenchRow& row);

/// "4,350 GB/s", or nothing for a row with no rate.
std::string rate_text(double rate, const std::string& unit);

}  // namespace gpulab::reports
