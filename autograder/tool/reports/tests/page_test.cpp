#include "reports/page.hpp"

#include "helpers.hpp"

namespace gpulab::reports {
using namespace tool;
namespace {

Source numbered_source() {
  Source source{"/home/sum.cu", ""};
  for (int n = 1; n <= 40; ++n) source.text += "statement_" + std::to_string(n) + ";\n";
  return source;
}

// One request by a whole warp, `stride` floats from lane to lane.
LineCost strided_load(int line, int stride) {
  return {"/home/sum.cu",
          line,
          {{"global_load_requests", 1},
           {"global_load_sectors", 4 * stride},
           {"global_load_bytes", 128}},
          load("global", 4, 4 * stride, 4, [=](int lane) { return 4 * stride * lane; })};
}

RunResult run_with(const std::vector<std::vector<LineCost>>& launches) {
  RunResult run{"/home/sum.cu"};
  run.sources = {numbered_source()};
  for (const auto& lines : launches) run.launches.push_back({.kernel = "sum", .lines = lines});
  return run;
}

std::string between(const std::string& page, const std::string& from, const std::string& to) {
  const std::size_t start = page.find(from);
  REQUIRE(start != page.npos);
  return page.substr(start, page.find(to, start + 1) - start);
}

}  // namespace

TEST_CASE("a finding shows its lines with their notes and neighbours") {
  RunResult run = run_with({});
  run.findings = {
      {"race",
       "error",
       "race on `partial`",
       "Add a barrier.",
       {{"/home/sum.cu", 21, "thread 0 reads it"}, {"/home/sum.cu", 1, "thread 1 writes it"}}}};
  const std::string page = run_page(run);
  check_sound(page);
  CHECK(contains(page, "1 error found"));
  const std::string findings = between(page, "<h2>Findings", "<h2>");
  CHECK(contains(findings, "marked'><span class='n'>21</span><code>statement_21;</code>"));
  for (const char* part :
       {"thread 0 reads it", "statement_3;", "statement_23;", "Add a barrier."}) {
    CHECK(contains(findings, part));
  }
  CHECK(!contains(findings, "statement_4;"));
  CHECK(contains(between(page, "<h2>Source", "</main>"), "statement_40;"));
}

TEST_CASE("a location outside the sources is named, and its file is not read") {
  RunResult run = run_with({});
  run.findings = {{"leak", "warning", "a leak", "", {{__FILE__, 1}, {"/home/sum.cu", 2147483647}}}};
  const std::string page = run_page(run);
  check_sound(page);
  CHECK(contains(page, "No error and 1 warning found"));
  CHECK(contains(page, "page_test.cpp (its text is not in this report)"));
  CHECK(!contains(page, "#include"));
}

TEST_CASE("a program that failed is not called clean") {
  RunResult run = run_with({});
  run.failure = {"compile-error", "it does not compile", {"expected ';'"}};
  const std::string page = run_page(run);
  CHECK(contains(page, "The program failed"));
  CHECK(contains(page, "expected &#39;;&#39;"));
  CHECK(!contains(page, "No error"));
}

TEST_CASE("a line's cost adds up over launches, and its worst request is the one drawn") {
  const std::string page =
      run_page(run_with({{strided_load(5, 2)}, {strided_load(5, 8)}, {strided_load(5, 1)}}));
  check_sound(page);
  CHECK(contains(page, "class='bad'>global loads: 44 sectors, 14.7 a request"));
  CHECK(occurrences(page, "class='sector'") == 32);
}

TEST_CASE("the access that wastes most comes first, and one that wastes nothing is left out") {
  const std::string page =
      run_page(run_with({{strided_load(5, 2), strided_load(6, 1), strided_load(7, 8)}}));
  const std::string accesses = between(page, "<h2>Worst memory accesses", "<h2>");
  REQUIRE(contains(accesses, "sum.cu:5 "));
  CHECK(accesses.find("sum.cu:7 ") < accesses.find("sum.cu:5 "));
  CHECK(!contains(accesses, "sum.cu:6 "));
  CHECK(contains(page, "<span>global loads: 4 sectors, 4 a request"));
}

TEST_CASE("ten thousand launches make a small page that counts them all") {
  const std::string page = run_page(run_with({10000, {strided_load(5, 1)}}));
  CHECK(page.size() < 200000);
  CHECK(contains(page, "the first 200 of 10,000 launches"));
  CHECK(contains(page, "40,000 sectors"));
  CHECK(contains(page, "No request takes more"));
}

TEST_CASE("the check page shows scores, a failure once, and a missed budget with its line") {
  const Failure race{"race", "race on `partial`", {}, {{"/home/sum.cu", 9}}, "", "lectures/a.md#b"};
  TaskResult failed{.name = "tree", .max_score = 40, .source = numbered_source(), .failure = race};
  failed.tests = {{"sums 1", "sim", TestStatus::passed},
                  {"sums 257", "sim", TestStatus::failed, race, "my printf"},
                  {"sums many"}};
  failed.findings = {{"race", "error", race.message}, {"leak", "warning", "a leak"}};
  TaskResult slow{.name = "fast", .status = TaskStatus::over_budget, .score = 45, .max_score = 60};
  slow.source = numbered_source();
  slow.budgets = {{.name = "sectors",
                   .points = 15,
                   .section = "large",
                   .value = 4.5004,
                   .max = 4.5,
                   .costliest = Location{"/home/sum.cu", 7},
                   .advice = "Coalesce."}};
  slow.sections = {{"large", {{"elements", 4096}}, {strided_load(7, 8)}}};

  const std::string page = check_page(
      {.lab = "03-sums", .seed = 48113, .score = 45, .max_score = 100, .tasks = {failed, slow}});
  check_sound(page);
  CHECK(occurrences(page, "race on <code>partial</code>") == 1);
  for (const char* part :
       {"45 of 100 points", "seed 48113", "0 / 40", "45 / 60", "In the test “sums 257”",
        "my printf", "lectures/a.md#b", "a leak", "1 of 3 passed",
        "sectors: 4.5004, but must be at most 4.5", "costs 15 points", "this line costs most",
        "Coalesce.", "32 sectors where 4 would do", "4,096"}) {
    CHECK_MESSAGE(contains(page, part), std::string(part));
  }
}

TEST_CASE("whatever a student wrote stays text, wherever it appears") {
  const std::string h = hostile;
  const Source source{h, h + '\n' + h};
  const std::vector<Location> locations = {{h, 1, h}, {h + h, 5, h}};
  const Finding finding{h, h, "`" + h + "`" + h, h, locations};
  const Failure failure{h, h, {h}, locations, h, h};
  std::vector<LineCost> lines = {strided_load(1, 8), strided_load(2, 8)};
  for (LineCost& line : lines) line.file = line.worst->array = line.worst->access = h;
  lines[1].worst->space = "shared";

  RunResult run{h, 1, failure, {finding}, {{h, {}, {}, h, 1, {{h, 1}}, lines}}, {}, {source}};
  run.timeline = {{h, "multiprocessors", 0, 0, 1}};
  Estimate& estimate = run.timeline[0].estimate.emplace();
  estimate.gpu_name = estimate.limit = h;
  estimate.limits[h] = estimate.microseconds = 1;
  estimate.lines = {{h, 1, 1}};
  const TaskResult task{h,
                        h,
                        false,
                        TaskStatus::over_budget,
                        0,
                        1,
                        source,
                        failure,
                        {{h, h, TestStatus::failed, failure, h}},
                        {finding},
                        {{h, 1, false, false, h, 2, {}, 1, locations[0], h, h}},
                        {{h, {{h, 1}}, lines}}};
  for (const std::string& page :
       {run_page(run), check_page({h, h, 1, "gpu", h, 1, 0, 1, {task}})}) {
    check_sound(page);
    CHECK(contains(page, "&lt;script&gt;alert(1)&lt;/script&gt;&amp;lt;{}???"));
  }
}

}  // namespace gpulab::reports
