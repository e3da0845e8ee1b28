// Runs the cases of subject_cases.cpp and reads their records.
#include <doctest/doctest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace {

using Json = nlohmann::json;
using Lines = std::vector<std::string>;

struct SubjectRun {
  int status;
  Lines output;
  Json record;  // null if none was written
};

SubjectRun run_subject(const std::string& arguments) {
  std::remove("record.json");
  const int status = std::system(("./subject " + arguments + " > output.txt 2>&1").c_str());
  SubjectRun outcome = {WEXITSTATUS(status), {}, nullptr};
  std::ifstream output("output.txt");
  for (std::string line; std::getline(output, line);) outcome.output.push_back(line);
  if (std::ifstream record("record.json"); record) outcome.record = Json::parse(record);
  return outcome;
}

const Lines& names() {
  static const Lines listed = run_subject("--list").output;
  return listed;
}

SubjectRun run_case(const std::string& name, int seed = 1, const std::string& more = "") {
  const auto found = std::find(names().begin(), names().end(), name);
  REQUIRE_MESSAGE((found != names().end()), "no case ", name);
  return run_subject("--case " + std::to_string(found - names().begin()) + " --seed " +
                     std::to_string(seed) + " --record record.json " + more);
}

Json failure_of(const std::string& name, int seed = 1) {
  const Json record = run_case(name, seed).record;
  INFO(record.dump());
  REQUIRE(record.at("status") == "failed");
  REQUIRE(record.at("failures").size() == 1);
  return record["failures"][0];
}

std::string verdict(const std::string& name) {
  const Json failure = failure_of(name);
  return failure["kind"].get<std::string>() + ": " + failure["message"].get<std::string>();
}

}  // namespace

TEST_CASE("cases are listed in the order of their file") {
  REQUIRE(names().size() > 2);
  CHECK(names()[0] == "right");
  CHECK(names()[1] == "right and empty");
}

TEST_CASE("--all gives each case the record that it gets alone") {
  const Lines output = run_subject("--all --seed 1").output;
  REQUIRE(output.size() > 2);
  for (int i = 0; i < 3; ++i) CHECK(Json::parse(output[i]) == run_case(names()[i]).record);
}

TEST_CASE("right code passes, however it is arranged") {
  for (const std::string& name : names()) {
    if (!name.starts_with("right")) continue;
    const SubjectRun outcome = run_case(name);
    INFO(outcome.record.dump());
    CHECK(outcome.status == 0);
    CHECK(outcome.output == Lines{});
    CHECK(outcome.record.at("name") == name);
    CHECK(outcome.record.at("status") == "passed");
    CHECK(outcome.record.at("assertions") > 0);
  }
}

TEST_CASE("a wrong element is marked under its inputs") {
  const Json failure = failure_of("last element missed");
  CHECK(failure["message"] == "`y[4]` is 7, as it was before the call; expected 13 (off by 6)");
  CHECK(failure["details"] == Json({
                                  "a = 2",
                                  "index     0  1   2  3    4",
                                  "x         1  2  -1  4    3",
                                  "y before  5  1   1  1    7",
                                  "expected  7  5  -1  9   13",
                                  "actual    7  5  -1  9  [7]",
                                  "The other elements are right.",
                              }));
}

TEST_CASE("a long array is shown around its first wrong element") {
  const Json failure = failure_of("tail never set");
  const Lines details = failure["details"];
  CHECK(failure["message"].get<std::string>().starts_with("`out[768]` was never set; expected "));
  CHECK(details.at(0).ends_with(" 771"));
  CHECK(details.at(3).ends_with("[unset]  ..."));
  CHECK(details.at(4) == "The last 232 of 1,000 elements are wrong.");
}

TEST_CASE("a matrix is shown in rows") {
  const Json failure = failure_of("matrix");
  CHECK(failure["message"] == "`out[1][1]` is 10; expected 11 (off by 1)");
  const Lines details = failure["details"];
  REQUIRE(details.size() == 13);
  CHECK(details[0] == "in, 2 x 3:");
  CHECK(details[7] == "  row 1   8  11  12");
  CHECK(details[11] == "  row 1   8  [10]  12");
}

TEST_CASE("no tolerance lets NaN or all zeros pass") {
  CHECK(verdict("beyond tolerance") ==
        "wrong-result: `out` is 2; expected 2.5 (off by 0.5, and rounding explains at most 0.25)");
  CHECK(verdict("NaN") == "wrong-result: `out` is NaN; expected 1");
  CHECK(verdict("all zeros") == "wrong-result: `out[1]` is 0; expected 1e-09 (off by 1e-09)");
}

TEST_CASE("writes to inputs and guard zones are found") {
  CHECK(verdict("input changed") == "input-changed: the input `in[1]` was changed from 3 to 6");
  CHECK(verdict("overrun") ==
        "wrong-result: `out[5]` was written, which is past the end of its 4 elements");
  CHECK(verdict("underrun") ==
        "wrong-result: `out[-1]` was written, which is before the start of its 4 elements");
}

TEST_CASE("a right answer from the host earns nothing") {
  CHECK(verdict("host beside kernels") == "host-work: 4,000 bytes are copied to the host");
  CHECK(verdict("host in managed memory") ==
        "host-work: host code reads or writes the data 2,000 times");
  CHECK(verdict("host uploads") == "host-work: no kernel writes `out`");
}

TEST_CASE("errors and exceptions are named for what they are") {
  CHECK(verdict("checked error") ==
        "cuda-error: a CUDA call failed: invalid argument (cudaErrorInvalidValue)");
  CHECK(failure_of("checked error")["file"].get<std::string>().ends_with("subject_cases.cpp"));
  CHECK(verdict("dropped error").starts_with("cuda-error: a CUDA call or launch failed unnoticed"));
  CHECK(verdict("odd exception") == "exception: an exception was thrown: \"bad\"\n\uFFFD");
  CHECK(verdict("no exception") == "wrong-result: it should throw");
  CHECK(verdict("plain assertion") == "wrong-result: expected 1 + 1 == 3");
}

TEST_CASE("a skeleton is not started, at a line") {
  const Json record = run_case("not started").record;
  CHECK(record.at("status") == "not-started");
  CHECK(record.at("failures").at(0).at("line") > 0);
}

TEST_CASE("an early exit leaves no record") { CHECK(run_case("early exit").record.is_null()); }

TEST_CASE("inputs follow the seed, except in a measured case") {
  CHECK(failure_of("seeded", 1) == failure_of("seeded", 1));
  CHECK(failure_of("seeded", 1) != failure_of("seeded", 2));
  CHECK(failure_of("measured", 1) == failure_of("measured", 2));
}

TEST_CASE("a faulty test or command is never the student's failure") {
  std::vector<SubjectRun> outcomes;
  for (const std::string& name : names()) {
    if (name.starts_with("faulty")) outcomes.push_back(run_case(name));
  }
  for (const char* arguments : {"", "--case", "--case -1", "--case 999", "--case 0 --seed x",
                                "--lost", "--case 0 --record missing/record.json"}) {
    outcomes.push_back(run_subject(arguments));
  }
  CHECK(outcomes.size() == 13);
  for (const SubjectRun& outcome : outcomes) {
    CHECK(outcome.status == 2);
    CHECK(outcome.record.is_null());
    CHECK(outcome.output.at(0).starts_with("error: "));
  }
}

TEST_CASE("a large array is compared in full, except in a first try") {
  CHECK(verdict("wrong in the middle (large)") ==
        "wrong-result: `out[200000]` is 400000; expected 400001");
  CHECK(verdict("misses the last (large)") ==
        "wrong-result: `out[599999]` was never set; expected 1199998");
  const auto first_try = [](const char* name) {
    return run_case(name, 1, "--first-try").record.at("status");
  };
  CHECK(first_try("right (large)") == "passed");
  CHECK(first_try("wrong in the middle (large)") == "passed");
  CHECK(first_try("misses the last (large)") == "failed");
  CHECK(first_try("launch shapes with no arrays (large)") == "passed");
  CHECK(run_case("launch shapes with no arrays (large)").record.at("status") == "failed");
}

TEST_CASE("an allocation fails beyond the free memory that a case sets") {
  CHECK(verdict("short of memory").find("out of memory") != std::string::npos);
}
