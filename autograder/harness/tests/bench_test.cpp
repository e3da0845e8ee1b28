#include "gpulab/bench.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

namespace {

using Json = nlohmann::json;

struct Outcome {
  int status;
  std::vector<Json> rows;
};

Outcome run_bench(std::vector<const char*> arguments,
                  const std::function<void(bench::Session&)>& run,
                  const std::function<void(const std::string&)>& read_input = nullptr) {
  std::remove("bench.jsonl");
  arguments.insert(arguments.begin(), {"bench", "--out", "bench.jsonl"});
  const auto run_on_gpu = [&](bench::Session& session) {
    session.use_device(bench::cuda_device());  // bench::main would give estimates here
    run(session);
  };
  Outcome outcome = {
      bench::portable_main(arguments.size(), arguments.data(), run_on_gpu, read_input), {}};
  std::ifstream file("bench.jsonl");
  for (std::string line; std::getline(file, line);) outcome.rows.push_back(Json::parse(line));
  return outcome;
}

Outcome run_trial(const std::function<void()>& task, const std::function<bool()>& is_right,
                  const std::vector<const char*>& arguments = {}) {
  return run_bench(arguments, [&](bench::Session& session) {
    bench::Case problem = {"a \"case\"\n", 1 << 28, 2.0};
    session.time_baseline(problem, "library", [] {});
    session.time_task(problem, {"task", gpulab::no_preparation, task, is_right});
  });
}

bool yes() { return true; }

}  // namespace

TEST_CASE("a right task gets a time, a rate and a ratio") {
  const Outcome outcome = run_trial([] {}, yes);
  CHECK(outcome.status == 0);
  REQUIRE(outcome.rows.size() == 3);
  CHECK(outcome.rows[0].contains("device"));
  CHECK(outcome.rows[2] == Json{{"done", true}});
  const Json& row = outcome.rows[1];
  CHECK(row.at("case") == "a \"case\"\n");
  CHECK(row.at("status") == "ok");
  CHECK(row.at("size").dump() == "268435456");
  const double seconds = row.at("seconds");
  CHECK(row.at("rate").get<double>() == doctest::Approx(2.0 / seconds));
  CHECK(row.at("ratio").get<double>() ==
        doctest::Approx(row.at("baseline_seconds").get<double>() / seconds));
}

TEST_CASE("a task that is right only once gets no time") {
  int runs = 0;
  const Json row = run_trial([&] { ++runs; }, [&] { return runs == 1; }).rows.at(1);
  CHECK(row.at("status") == "wrong");
  CHECK(!row.contains("seconds"));
}

TEST_CASE("a skeleton gets a row, a task that throws status 1, and an unwanted task no call") {
  CHECK(run_trial([] { gpulab::not_started(); }, yes).rows.at(1).at("status") == "not-started");
  const auto broken = [] { gpulab::check(cudaErrorInvalidValue); };
  CHECK(run_trial(broken, yes).status == 1);
  CHECK(run_trial(broken, yes, {"--task", "other"}).status == 0);
}

TEST_CASE("bad arguments and bad input give status 2") {
  const auto nothing = [](bench::Session&) {};
  const auto refuse = [](const std::string&) { throw std::runtime_error("bad file"); };
  CHECK(run_bench({"--max-size", "-1"}, nothing).status == 2);
  CHECK(run_bench({"--task"}, nothing).status == 2);
  CHECK(run_bench({"--input", "x"}, nothing).status == 2);
  CHECK(run_bench({"--input", "x"}, nothing, refuse).status == 2);

  std::string read;
  const Outcome checked =
      run_bench({"--input", "x"}, nothing, [&](const std::string& path) { read = path; });
  CHECK(checked.status == 0);
  CHECK(read == "x");
}

TEST_CASE("sizes are halved until they fit") {
  std::size_t size = 0;
  run_bench({"--max-size", "5000"},
            [&](bench::Session& session) { size = session.fit(1 << 28, 4); });
  CHECK(bench::size_text(size) == "2^12");
  CHECK(bench::size_text(4093) == "4093");
}

TEST_CASE("a loaded file that does not compile is reported with its log") {
  const Outcome outcome = run_trial([] { throw gpulab::CompileError("a.cl:3: error"); }, yes);
  CHECK(outcome.status == 0);
  CHECK(outcome.rows.at(1) ==
        Json{{"problem", "compile-error"}, {"task", "task"}, {"message", "a.cl:3: error"}});
}

TEST_CASE("a time is borrowed only for the same task, case, size and device") {
  run_bench({"--borrowed", "sum", "Sum", "card", "big", "64", "1.5e-05"},
            [](bench::Session& session) {
              bench::Case problem = {"big", 64, 1};
              CHECK(!session.borrow_baseline(problem, "sum"));
              session.use_device({.name = "card"});
              CHECK(!session.borrow_baseline(problem, "other"));
              for (bench::Case other : {bench::Case{"big", 32, 1}, bench::Case{"small", 64, 1}}) {
                CHECK(!session.borrow_baseline(other, "sum"));
              }
              CHECK(session.borrow_baseline(problem, "sum"));
              CHECK(problem.baseline_seconds == 1.5e-5);
            });
}
