#include <fmt/format.h>

#include "base/error.hpp"
#include "helpers.hpp"
#include "reports/bench_json.hpp"
#include "reports/bench_table.hpp"
#include "reports/plots.hpp"

namespace gpulab::reports {
namespace {

// The baseline always takes one second.
std::string row(const char* name, const char* task, double seconds, const char* status = "ok") {
  return fmt::format(R"({{"case":"{}","task":"{}","size":8,"baseline":"vendor","seconds":{},)"
                     R"("baseline_seconds":1,"rate":{},"baseline_rate":1000,"unit":"GB/s",)"
                     R"("group":"all","status":"{}"}})"
                     "\n",
                     name, task, seconds, 1000 / seconds, status);
}

// At sizes 10, 100, 1,000 and so on.
std::string series(const char* name, const std::vector<double>& seconds) {
  std::string lines;
  int size = 1;
  for (const double time : seconds) {
    lines += fmt::format("{{\"sweep\":\"add\",\"series\":\"{}\",\"size\":{},\"seconds\":{}}}\n",
                         name, size *= 10, time);
  }
  return lines;
}

LabBench bench_of(const std::string& records) {
  LabBench bench;
  bench.lab = "09-demo";
  read_bench_records("{\"device\":\"Mock card\"}\n" + records, bench);
  return bench;
}

}  // namespace

TEST_CASE("a ratio is the baseline's time over ours, and a wrong result has none") {
  const LabBench bench = bench_of(row("a", "slow", 4) + row("a", "cheat", 0.125, "wrong"));
  CHECK(bench.rows[0].ratio == 0.25);
  for (const std::string& view : {bench_table(bench, false), ladder_plot(bench)}) {
    for (const char* part : {"Mock card", "0.250", "250 GB/s", "1,000 GB/s", "wrong result"}) {
      CHECK(contains(view, part));
    }
    CHECK(!contains(view, "8,000"));
  }
  CHECK(occurrences(bench_json({bench}), "\"ratio\": null") == 1);
}

TEST_CASE("a line cut short by a crash is left out, but a bad record is an error") {
  LabBench bench;
  CHECK(!read_bench_records(row("a", "t", 1) + "{\"case\":\"b", bench));
  CHECK(bench.rows.size() == 1);
  CHECK(read_bench_records("{\"done\":true}\n", bench));
  for (const std::string& bad : {std::string("nonsense\n"), std::string("{}\n"), row("a", "t", -1),
                                 row("a", "t", 1, "fine"), series("CPU", {0})}) {
    CHECK_THROWS_AS(read_bench_records(bad, bench), tool::Error);
  }
}

TEST_CASE("a ratio just short of its target neither meets it nor prints as it") {
  LabBench bench = bench_of(row("a", "near", 1 / 0.96999) + row("a", "there", 1));
  for (BenchRow& each : bench.rows) each.target = 0.97;
  CHECK(ratio_text(bench.rows[0].ratio) == "0.969");
  CHECK(target_text(bench.rows[0]) == "target 0.97 MISSED");
  CHECK(target_text(bench.rows[1]) == "target 0.97 met");
  CHECK(target_summary({bench}) ==
        "1 target met. These fell short:\n  09-demo / near, a: 0.969, target 0.97 MISSED\n");
}

TEST_CASE("only a task that was timed on every case of a group gets its mean") {
  const auto means = geometric_means(
      bench_of(row("a", "all", 0.5) + row("b", "all", 8) + row("a", "half", 0.1)).rows);
  REQUIRE(means.size() == 2);
  CHECK(means[0].ratio == doctest::Approx(0.5));
  CHECK(!means[1].timed());
  CHECK(means[1].message == "timed on 1 of 2 cases");
}

TEST_CASE("the table has colour only when asked, and its columns line up") {
  const LabBench bench = bench_of(row("a", "slow", 4) + row("a", "quick", 0.0005));
  CHECK(contains(bench_table(bench, true), "\x1b["));
  CHECK(bench_table(bench, false) ==
        "09-demo on Mock card\n"
        "              time  spread            rate     ratio\n"
        "  a\n"
        "    slow       4 s    0.0%        250 GB/s     0.250  ###.........\n"
        "    quick   500 µs    0.0%  2,000,000 GB/s  2000.000  ############\n"
        "    vendor     1 s              1,000 GB/s     1.000  ############  baseline\n");
}

TEST_CASE("each case is a panel, in which bars are as long as their ratios") {
  const std::string svg = ladder_plot(bench_of(row("a", "t", 4) + row("b", "t", 0.5)));
  check_sound(svg);
  CHECK(occurrences(svg, "width='75.0' height='16.0' class='solid c1'") == 1);
  CHECK(occurrences(svg, "width='300.0' height='16.0' class='solid c0'") == 1);
  // In the second panel, the task is twice as fast as the baseline.
  CHECK(occurrences(svg, "width='300.0' height='16.0' class='solid c1'") == 1);
  CHECK(occurrences(svg, "width='150.0' height='16.0' class='solid c0'") == 1);
}

TEST_CASE("a series beats the baseline from the size after which it never loses") {
  const LabBench bench = bench_of(series("CPU", {1, 2, 3, 4}) + series("late", {0.5, 9, 2, 2}) +
                                  series("always", {0.5, 1, 1, 1}) + series("never", {1, 5, 5, 5}) +
                                  series("fades", {0.5, 1, 9, 9}));
  const std::string svg = sweep_plot(bench);
  check_sound(svg);
  CHECK(occurrences(svg, "r='8.0'") == 2);
  for (const std::string& view : {svg, bench_table(bench, false)}) {
    CHECK(contains(view, "late beats CPU from 1,000 elements"));
    CHECK(contains(view, "always beats CPU at every size"));
    CHECK(contains(view, "never never beats CPU"));
    CHECK(contains(view, "fades beats CPU at some sizes, but not at the largest"));
  }
  CHECK(contains(bench_json({bench}), "\"wins_from\": 1000\n"));
}

TEST_CASE("a later run's sweep replaces an earlier one's") {
  const LabBench bench = bench_of(series("CPU", {1, 2}) + series("CPU", {3, 4}));
  REQUIRE(bench.sweeps[0].series[0].points.size() == 2);
  CHECK(bench.sweeps[0].series[0].at(100)->seconds == 4);
}

TEST_CASE("rows with different baselines never share a panel") {
  LabBench bench = bench_of(row("a", "t", 1) + row("a", "u", 2));
  CHECK(panels(bench).size() == 1);
  bench.rows[1].baseline = "another";
  CHECK(panels(bench).size() == 2);
}

TEST_CASE("a sweep of one point still has finite coordinates") {
  const std::string svg = sweep_plot(bench_of(series("CPU", {1})));
  CHECK(occurrences(svg, "<circle") == 1);
  CHECK(!contains(svg, "nan"));
  CHECK(!contains(svg, "inf"));
}

TEST_CASE("names stay text in the plots, the table and the JSON") {
  LabBench bench = bench_of(row("a", "t", 1) + series("CPU", {1, 2}));
  BenchRow& first = bench.rows[0];
  bench.title = bench.device = first.label = first.case_name = first.baseline = first.unit =
      hostile;
  bench.sweeps[0].name = bench.sweeps[0].series[0].name = hostile;
  bench.problems = {{hostile, BenchStatus::crash, hostile}};
  check_sound(ladder_plot(bench));
  check_sound(sweep_plot(bench));
  for (const std::string& text : {bench_table(bench, false), bench_json({bench})}) {
    CHECK(tool::printable(text) == text);
  }
}

TEST_CASE("a benchmark's own table may gain a column, and cannot name a file elsewhere") {
  const LabBench bench = bench_of(R"({"table":"t","cells":[{"column":"a","value":1e-7}]})"
                                  "\n"
                                  R"({"table":"t","cells":[{"column":"b","value":"x"}]})"
                                  "\n");
  CHECK(table_csv(bench.tables.at(0)) == "a,b\n1e-07,\n,x\n");
  CHECK_THROWS_AS(bench_of("{\"table\":\"../t\",\"cells\":[]}\n"), tool::Error);
  CHECK_THROWS_AS(bench_of("{\"plot\":\"ladder\",\"curves\":[]}\n"), tool::Error);
}

TEST_CASE("a line plot has round ticks, and leaves out what its axes cannot show") {
  const auto plot = [](const std::vector<Point>& points, bool is_log) {
    return line_plot({},
                     {"p", "Title", "x", "y", is_log, is_log, {{.name = "c", .points = points}}});
  };
  const std::string linear = plot({{1, 0.3}, {2, 1.3}}, false);
  CHECK(occurrences(linear, "<circle") == 3);  // One is the legend's.
  CHECK(contains(linear, ">1.4</text>"));
  CHECK(!contains(linear, ">1.5</text>"));
  const std::string logarithmic = plot({{0, 1}, {10, 1}, {1e5, 1e300}, {5000, 20}}, true);
  CHECK(occurrences(logarithmic, "<circle") == 3);
  CHECK(contains(logarithmic, ">10,000</text>"));
  for (const std::string& degenerate :
       {plot({}, true), plot({{0, 0}}, false), plot({{1, 1}}, true)}) {
    CHECK(!contains(degenerate, "nan"));
  }
}

}  // namespace gpulab::reports