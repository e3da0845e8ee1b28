// The run command.
#include "workspace.hpp"

namespace gpulab::cli {
using tool::Outcome;
namespace {

constexpr const char* strided_copy = R"(#include <cstdio>
#include "stride.cuh"
__global__ void copy(const float* in, float* out) {
  out[threadIdx.x] = in[STRIDE * threadIdx.x];
}
int main() {
  float *in, *out;
  cudaMalloc(&in, 64 * sizeof(float));
  cudaMalloc(&out, 32 * sizeof(float));
  cudaMemset(in, 0, 64 * sizeof(float));
  for (int i = 0; i < 3; ++i) copy<<<1, 32>>>(in, out);
  cudaFree(in);
  cudaFree(out);
  std::puts("copied");
})";

Outcome run_main(const Workspace& workspace, const std::string& body, Args options = {}) {
  workspace.write("a.cu", "#include <cstdio>\n#include <cstdlib>\nint main() {\n" + body + "\n}\n");
  options.insert(options.begin(), {"run", "a.cu", "--json", "out.json"});
  return workspace.tool(options);
}

TEST_CASE("input, output and arguments pass through") {
  const Workspace workspace;
  workspace.write("echo it.cu", R"(#include <cstdio>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::printf("[%s]", argv[i]);
  std::printf("%c %d", std::getchar(), ANSWER);
})");
  const Outcome outcome = workspace.shell(
      R"(echo x | "$TOOL" run "echo it.cu" -DANSWER=42 -- --json "a b" -- 2>/dev/null)");
  CHECK(outcome.code == 0);
  CHECK(outcome.output == "[--json][a b][--]x 42");
}

TEST_CASE("each launch has an estimate, in the terminal, the JSON and the page") {
  const Workspace workspace;
  workspace.write("copy.cu", R"(__global__ void copy(const float* in, float* out) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i];
}
int main() {
  float* memory;
  cudaMalloc(&memory, 8 << 20);
  cudaMemset(memory, 0, 8 << 20);
  copy<<<4096, 256>>>(memory, memory + (1 << 20));
  cudaFree(memory);
})");
  const Outcome outcome = workspace.tool(
      {"run", "copy.cu", "--fast", "--gpu", "t4", "--json", "out.json", "--report", "out.html"});
  CHECK_HAS(outcome.output, "Estimated for the Tesla T4, from its data sheet");
  CHECK_HAS(outcome.output, "µs  limited by main memory: copy.cu:3 100%");
  const auto json = nlohmann::json::parse(workspace.read("out.json"));
  const auto& launch = json["launches"][0];
  CHECK(launch["estimate"]["gpu"] == "t4");
  CHECK(launch["estimate"]["limit"] == "dram");
  CHECK(launch["estimate"]["microseconds"] == doctest::Approx((8 << 20) / 278e3).epsilon(0.1));
  CHECK(launch["estimate"]["sampled_blocks"] == 32);
  CHECK(launch["global_loads"] == 1 << 20);
  CHECK(json["timeline"][1]["start"] == json["timeline"][0]["microseconds"]);
  CHECK_HAS(workspace.read("out.html"), "When each stream copies and computes");
}

TEST_CASE("thousands of launches are added up, and a program with no kernel is told of estimates") {
  const Workspace workspace;
  workspace.write("a.cu", R"(__global__ void step() {}
int main(int argc, char**) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
  for (int i = 0; argc > 1 && i < 5000; ++i) step<<<1, 1>>>();
  cudaEventRecord(stop), cudaEventSynchronize(stop);
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);
})");
  CHECK_HAS(workspace.tool({"run", "a.cu"}).output, "give estimates for the NVIDIA H100");
  const Outcome outcome = workspace.tool({"run", "a.cu", "--", "launch"});
  CHECK_HAS(outcome.output, "step  5,000 × 1.3 µs");
  CHECK_HAS(outcome.output, "ends after 6.5");
}

TEST_CASE("counters come as a table, as JSON and as a page") {
  const Workspace workspace;
  workspace.write("copy.cu", strided_copy);
  workspace.write("my headers/stride.cuh", "#define STRIDE 2  // every other\n");
  const Outcome outcome = workspace.tool({"run", "copy.cu", "-I", "my headers", "--counters",
                                          "--json", "out.json", "--report", "out.html"});
  REQUIRE_MESSAGE(outcome.code == 0, outcome.output);
  CHECK_HAS(outcome.output, "copy<<<1, 32>>> at copy.cu:11, each of 3 launches\n");
  CHECK_HAS(outcome.output, "  copy.cu:4         1       8.0         1        4.0    32.0\n");
  const Json result = Json::parse(workspace.read("out.json"));
  CHECK(result["format"] == 1);
  CHECK(result["exit_code"] == 0);
  CHECK(result["findings"] == Json::array());
  REQUIRE(result["launches"].size() == 3);
  CHECK(result["launches"][0]["kernel"] == "copy");
  CHECK(result["launches"][0]["global_load_sectors"] == 8);
  CHECK(result["launches"][0]["shared_load_conflicts"] == 0);
  CHECK_HAS(workspace.read("out.html"), "STRIDE");
}

TEST_CASE("a finding goes to standard error and exits 1, whatever the file's encoding") {
  const Workspace workspace;
  workspace.write("copy.cu", strided_copy);
  workspace.write("stride.cuh", "#define STRIDE 3\n");
  SUBCASE("UTF-8") {}
  SUBCASE("UTF-16") {
    REQUIRE(workspace.shell("iconv -t UTF-16 copy.cu >wide && mv wide copy.cu").code == 0);
  }
  CHECK(workspace.shell(R"("$TOOL" run copy.cu --json out.json >stdout 2>stderr)").code == 1);
  CHECK(workspace.read("stdout") == "copied\n");
  CHECK_HAS(workspace.read("stderr"), "copy.cu:4  ");
  const Json finding = Json::parse(workspace.read("out.json"))["findings"][0];
  CHECK(finding["kind"] == "out-of-bounds");
  CHECK(finding["severity"] == "error");
  CHECK(finding["locations"][0]["file"] == workspace.path("copy.cu").string());
  CHECK(finding["locations"][0]["line"] == 4);
}

TEST_CASE("headers under CMAKE_PREFIX_PATH are found, as the installer expects") {
  Workspace workspace;
  workspace.write("my prefix/include/carried.h", "return 0;\n");
  workspace.environment["CMAKE_PREFIX_PATH"] = "/usr:" + workspace.path("my prefix").string();
  CHECK(run_main(workspace, "#include <carried.h>").code == 0);
}

TEST_CASE("the program's own status is reported") {
  const Workspace workspace;
  const Outcome outcome = run_main(workspace, "return 2;");
  CHECK(outcome.code == 1);
  CHECK_HAS(outcome.output, "exited with status 2");
  CHECK(Json::parse(workspace.read("out.json"))["exit_code"] == 2);
}

TEST_CASE("a compile error, a crash and a timeout exit 1 and name the line") {
  const Workspace workspace;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"oops;", "compile-error"},
      {"throw 1;", "crash"},
      {"for (volatile int k = 0; k < 1;) {}", "timeout"}};
  for (const auto& [body, kind] : cases) {
    const Outcome outcome =
        run_main(workspace, body, {"--timeout", kind == "timeout" ? "2" : "99"});
    CHECK(outcome.code == 1);
    CHECK_HAS(outcome.output, "a.cu:4");
    CHECK(Json::parse(workspace.read("out.json"))["failure"]["kind"] == kind);
  }
}

TEST_CASE("--fast says what it leaves out, and a timeout says how far a large program came") {
  const Workspace workspace;
  workspace.write("big.cu", R"(__device__ int last;
__global__ void fill(int n) { last = blockIdx.x * n; }
int main(int argc, char**) {
  fill<<<argc == 1 ? 2 : 1 << 30, 256>>>(argc == 1);
  return cudaDeviceSynchronize();
})");
  CHECK_HAS(workspace.tool({"run", "big.cu"}).output, "#race");
  const Outcome fast = workspace.tool({"run", "big.cu", "--fast"});
  CHECK(fast.succeeded());
  CHECK_HAS(fast.output, "races and uninitialized reads were not checked");

  const Outcome slow = workspace.tool({"run", "big.cu", "--timeout", "4", "--", "large"});
  CHECK_HAS(slow.output, "of 1073741824 blocks done");
  CHECK_HAS(slow.output, "add --fast");
  CHECK_LACKS(slow.output, "never ends");
}

TEST_CASE("--max-steps and --seed reach the simulator") {
  const Workspace workspace;
  workspace.write("spin.cu", R"(#include <cstdio>
__global__ void spin(int n) {
  for (volatile int i = 0; i < n; i = i + 1) {}
  printf("%d ", blockIdx.x);
}
int main() { spin<<<8, 1>>>(3000000); return cudaDeviceSynchronize(); })");
  const Outcome plain = workspace.tool({"run", "spin.cu"});
  CHECK(plain.code == 0);
  CHECK(workspace.tool({"run", "spin.cu", "--seed", "9"}).output != plain.output);
  const std::string stopped = workspace.tool({"run", "spin.cu", "--max-steps", "1000"}).output;
  CHECK_HAS(stopped, "#deadlock");
  CHECK_HAS(stopped, "--max-steps");
}

TEST_CASE("a pasted program runs with its strings unchanged, or its curly quotes are named") {
  const Workspace workspace;
  workspace.write("a.cu", "#include <cstdio>\nint\u00A0main() {\u200B puts(\"a\u00A0z\"); }");
  CHECK_HAS(workspace.tool({"run", "a.cu"}).output, "a\u00A0z");
  workspace.write("a.cu", "#include <cstdio>\nint main() { puts(“a”); }");
  CHECK_HAS(workspace.tool({"run", "a.cu"}).output, "line 2 has a curly quote");
}

TEST_CASE("a source file that was left out is named") {
  const Workspace workspace;
  workspace.write("a.cu", "namespace my { int seven(int); }\nint main() { return my::seven(1); }");
  workspace.write("b.cu", "int seven();\nint main() { return seven(); }");
  workspace.write("c.cu", "int seventy;  // not seven");
  CHECK_HAS(workspace.tool({"run", "a.cu"}).output, "`my::seven(int)`. Is a source file missing?");
  workspace.write("seven.cpp", "namespace my { int seven(int) { return 7; } }");
  const std::string output = workspace.tool({"run", "a.cu"}).output;
  CHECK_HAS(output, "Is seven.cpp missing from the command?");
  CHECK_HAS(output, "`run a.cu seven.cpp`");
  CHECK_HAS(workspace.tool({"run", "c.cu"}).output, "If `main` is in another file");
}

TEST_CASE("--gdb stops in a kernel and shows threadIdx") {
  const Workspace workspace;
  workspace.write("copy.cu", strided_copy);
  workspace.write("stride.cuh", "#define STRIDE 1\n");
  workspace.write("commands", "break copy.cu:4 if threadIdx.x == 5\nrun\nprint threadIdx\nquit\n");
  const Outcome outcome =
      workspace.shell(R"(DEBUGINFOD_URLS= "$TOOL" run copy.cu --gdb <commands)");
  CHECK_HAS(outcome.output, "{x = 5, y = 0, z = 0}");
}

}  // namespace
}  // namespace gpulab::cli
