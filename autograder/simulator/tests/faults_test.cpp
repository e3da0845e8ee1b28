// Each file in faults/ holds cases that are run one at a time. A line that ends in
//     // FAULT case_name: kind [warning] ["words of the message"]
// must be named by that case's only finding. A file with one case may instead start with
// `// expect: kind`, and mark its line with a plain `// FAULT`. In a file that reads
// `corrected`, each case has a twin that must draw no finding.
#include <doctest/doctest.h>

#include <regex>
#include <sstream>

#include "simulate.hpp"

namespace {

struct Expectation {
  std::string name;
  std::string kind;
  std::string severity;
  std::string words;
  int line;
};

std::vector<Expectation> read_expectations(const std::string& text) {
  const std::regex marker(R"re(// FAULT(?: (\w+): ([a-z-]+)(?: (warning))?(?: "(.*)")?)?$)re");
  std::smatch whole_file;
  std::regex_search(text, whole_file, std::regex("^// expect: ([a-z-]+)"));
  std::vector<Expectation> expectations;
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.find("// FAULT") == std::string::npos) continue;
    std::smatch match;
    REQUIRE_MESSAGE(std::regex_search(line, match, marker), line);
    const std::string kind = match[2].matched ? match[2] : whole_file[1];
    const bool warning = match[3].matched || kind == "leak";
    expectations.push_back({match[1], kind, warning ? "warning" : "error", match[4], number});
  }
  return expectations;
}

void check_outcome(const Outcome& outcome, const Expectation& expected) {
  INFO("case ", expected.name, ": ", nlohmann::json(outcome.findings).dump(2), outcome.output);
  CHECK(outcome.findings.size() == 1);
  if (outcome.findings.empty()) return;
  const nlohmann::json& finding = outcome.findings.front();
  CHECK(finding["kind"] == expected.kind);
  CHECK(finding["severity"] == expected.severity);
  CHECK(finding["advice"] != "");
  CHECK(finding.dump().find(expected.words) != std::string::npos);
  CHECK(std::ranges::any_of(finding["locations"], [&](const auto& location) {
    return location["line"] == expected.line;
  }));
}

}  // namespace

TEST_CASE("each fault draws exactly one finding, of its kind and on its line") {
  for (const auto& source : test_programs("faults")) {
    INFO(source.string());
    const Program program(source);
    const std::string text = read_text(source);
    const std::vector<Expectation> expectations = read_expectations(text);
    CHECK_FALSE(expectations.empty());
    for (const Expectation& expected : expectations) {
      for (const std::string seed : {"0", "3"}) {
        check_outcome(
            program.run(expected.name, "GPULAB_SIM_MAX_STEPS=20000000 GPULAB_SIM_SEED=" + seed),
            expected);
        if (text.find("corrected") == std::string::npos) continue;
        const Outcome twin = program.run(expected.name + " corrected", "GPULAB_SIM_SEED=" + seed);
        INFO("the twin of ", expected.name);
        CHECK(twin.output == "ok\n");
        CHECK(nlohmann::json(twin.findings).dump(2) == "[]");
      }
      if (expected.kind == "race" || expected.kind == "uninitialized-read") continue;
      INFO("with no observers");
      check_outcome(program.run(expected.name, "GPULAB_SIM_MAX_STEPS=20000000 GPULAB_SIM_FAST=1"),
                    expected);
    }
  }
}

TEST_CASE("a race is reported before the overrun that it causes") {
  const Outcome outcome = Program::from_text(R"(
    __global__ void gather(int* out) {
      __shared__ int base;
      if (threadIdx.x == 63) base = 1000;
      out[1000 - base + threadIdx.x] = 1;
    }
    int main() { int* out; cudaMalloc(&out, 256); gather<<<1, 64>>>(out); cudaFree(out); })")
                              .run();
  REQUIRE(outcome.findings.size() == 2);
  CHECK(outcome.findings[0]["kind"] == "race");
  CHECK(outcome.findings[1]["kind"] == "out-of-bounds");
}

TEST_CASE("a fault leaves CUDA's sticky error, and an allocation that is too large does not") {
  const Outcome outcome = Program::from_text(R"(
    __global__ void overrun(int* out) { out[9] = 1; }
    int main() {
      int* out;
      printf("%d ", cudaMalloc(&out, size_t{1} << 42));
      printf("%d ", cudaGetLastError());
      cudaMalloc(&out, 4);
      overrun<<<1, 1>>>(out);
      printf("%d ", cudaGetLastError());
      printf("%d ", cudaDeviceSynchronize());
      printf("%d ", cudaGetLastError());
      printf("%d ", cudaGetLastError());
      printf("%d ", cudaFree(out));
      printf("%d ", cudaMemGetInfo(nullptr, nullptr));
      cudaDeviceReset();
      printf("%d", cudaMalloc(&out, 4));
    })")
                              .run();
  CHECK(outcome.output.starts_with("gpulab: cannot allocate 4398046511104 bytes"));
  CHECK(outcome.output.ends_with("2 2 0 700 700 0 700 700 46"));
}
