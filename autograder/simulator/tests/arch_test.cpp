// Which uses of __CUDA_ARCH__ draw the finding arch-on-host.
#include <doctest/doctest.h>

#include <algorithm>

#include "simulate.hpp"

TEST_CASE("host code that depends on __CUDA_ARCH__ draws a warning on its line") {
  const Outcome outcome = Program::from_text(R"(
    #if __CUDA_ARCH__ >= 700
    #define THREADS 64
    constexpr int tile = 32;
    typedef float real;
    enum { rounds = 2 };
    #else
    #define THREADS 32
    constexpr int tile = 16;
    typedef double real;
    enum { rounds = 1 };
    #endif
    constexpr int area = tile * tile;
    struct Item { real weight; };
    __global__ void kernel() {}
    #ifdef __CUDA_ARCH__
    __global__ void hidden() {}
    #endif
    void macro() { kernel<<<1, THREADS>>>(); }
    void derived() { kernel<<<1, area>>>(); }
    int layout() { return sizeof(Item); }
    int enumerator() { return rounds; }
    void launch() { hidden<<<1, 1>>>(); }
    int main() {
    #if __CUDA_ARCH__ >= 600
      puts("a new card");
    #endif
      macro(), derived(), layout(), enumerator(), launch(), derived();
    })")
                              .run();
  std::vector<int> lines;
  for (const auto& finding : outcome.findings) {
    CHECK(finding["kind"] == "arch-on-host");
    CHECK(finding["severity"] == "warning");
    lines.push_back(finding["locations"][0]["line"]);
  }
  std::ranges::sort(lines);
  CHECK(lines == std::vector{19, 20, 21, 22, 23, 26});
}

TEST_CASE("__CUDA_ARCH__ as a value is an error, even in a kernel") {
  const Outcome outcome = Program::from_text(R"(
    __global__ void kernel() { printf("%d", __CUDA_ARCH__); }
    int main() {})")
                              .run();
  REQUIRE(outcome.findings.size() == 1);
  CHECK(outcome.findings[0]["kind"] == "arch-on-host");
  CHECK(outcome.findings[0]["severity"] == "error");
  CHECK(outcome.findings[0]["locations"][0]["line"] == 2);
}

TEST_CASE("code that is kept for sm_90a is built for it, and for no older card") {
  const std::string text = R"(int main() {
    #ifdef __CUDA_ARCH_FEAT_SM90_ALL
      printf("wgmma");
    #endif
    })";
  CHECK(Program::from_text(text, "--arch sm_90a").run().output == "wgmma");
  CHECK(Program::from_text(text, "--arch sm_80").run().output == "");
}
