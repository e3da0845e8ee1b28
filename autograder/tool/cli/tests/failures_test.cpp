// Every way for a task to go wrong is named for what it is, and costs no other task a point.
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

constexpr const char* task_file = "my work/twice.cu";
constexpr const char* first_host_line = "if (n == 0) return;";  // Line 16 of the task's file.
constexpr const char* kernel_line = "if (i < n) out[i] = 2 * in[i];";  // Line 9.

struct Verdict {
  std::string text;
  Json task;
};

Verdict check(const Workspace& workspace) {
  const tool::Outcome outcome =
      workspace.tool({"check", "90", "--from", "my work", "--seed", "7", "--json", "out.json"});
  REQUIRE_MESSAGE(outcome.code == 1, outcome.output);
  const Json result = Json::parse(workspace.read("out.json"));
  CHECK(result["tasks"][1]["score"] == 40);
  return {outcome.output, result["tasks"][0]};
}

Verdict check_with(const std::string& old_text, const std::string& text) {
  const Workspace workspace;
  workspace.replace(task_file, old_text, text);
  return check(workspace);
}

/// Runs the statements in the second of the three tests.
Verdict check_with_host_code(const std::string& statements) {
  return check_with(first_host_line, std::string(first_host_line) + " " + statements);
}

void expect(const Verdict& verdict, const char* kind, int line = 0) {
  INFO(verdict.text);
  CHECK(verdict.task["score"] == 0);
  const Json& failure = verdict.task["failure"];
  REQUIRE(failure.is_object());
  CHECK(failure["kind"] == kind);
  if (line == 0) return;
  REQUIRE_FALSE(failure["locations"].empty());
  CHECK(failure["locations"][0]["line"] == line);
  CHECK(failure["locations"][0]["file"] == verdict.task["file"]);
  CHECK_HAS(verdict.text, "twice.cu:" + std::to_string(line));
}

TEST_CASE("the special functions of <cmath> work, though they are not precompiled") {
  for (const std::string call : {"std::beta(1.0, 1.0)", "std::cyl_bessel_jf(0, 0)"}) {
    const Workspace workspace;
    workspace.replace(task_file, first_host_line, "if (n == 0 || " + call + " < 0.5) return;");
    const tool::Outcome outcome = workspace.tool({"check", "90", "--from", "my work"});
    CHECK_MESSAGE(outcome.code == 0, outcome.output);
  }
}

TEST_CASE("a wrong result shows the smallest failing test, what to read and how to rerun") {
  const Verdict verdict = check_with("2 * in", "3 * in");
  expect(verdict, "wrong-result");
  CHECK_HAS(verdict.text, "90-fixture / twice" + std::string(51, ' ') + "0 / 60\n");
  CHECK_HAS(verdict.text, "\n  FAIL  doubles 5 values: ");
  CHECK_HAS(verdict.text, "(1 later test not run)");
  CHECK_HAS(verdict.text, "        Read:   lectures/90-fixture.md#one-thread-one-element\n");
  CHECK_HAS(verdict.text, "Rerun:  ./gpulab check 90 --from 'my work' --task twice --seed 7\n");
  CHECK(verdict.task["tests"][0]["status"] == "passed");
  CHECK(verdict.task["tests"][1]["status"] == "failed");
  CHECK(verdict.task["tests"][2]["status"] == "not-run");
}

TEST_CASE("a finding is shown in place of the CUDA error that follows it") {
  const Verdict verdict = check_with("if (i < n) ", "");
  expect(verdict, "out-of-bounds", 9);
  CHECK(verdict.task["findings"][0]["severity"] == "error");
  CHECK(verdict.task["findings"][0]["locations"][0]["file"] == verdict.task["file"]);
  CHECK_HAS(verdict.text, "lectures/90-fixture.md#guards");
}

TEST_CASE("a compile error quotes the compiler's first complaint") {
  const Verdict verdict = check_with("out[i] = 2 * in[i]", "ouy[i] = 2 * im[i]");
  expect(verdict, "compile-error", 9);
  CHECK_HAS(verdict.text, "'ouy' was not declared");
  CHECK_HAS(verdict.text, "More errors follow");
  CHECK_LACKS(verdict.text, "/cache/");
}

TEST_CASE("a beginner's slip gets a plain first line, and shows the source") {
  const Verdict verdict = check_with("64>>>", "64>>");
  expect(verdict, "compile-error", 17);
  CHECK_HAS(verdict.text, "FAIL  does not compile: the launch of `twice_kernel` has >> where");
  CHECK_HAS(verdict.text, "twice.cu:17  twice_kernel<<<");
  expect(check_with("__global__ ", ""), "compile-error", 5);
}

TEST_CASE("a changed signature names the function that the tests need") {
  const Verdict verdict = check_with("void twice(const float* in", "void twice(float* in");
  expect(verdict, "compile-error");
  CHECK_HAS(verdict.text, "nothing defines `twice(float const*, float*, int)`");
  CHECK_HAS(verdict.text, "It must be defined in twice.cu");
}

TEST_CASE("a crash on the host names its line") {
  expect(check_with_host_code("*(volatile int*)nullptr = 1;"), "crash", 16);
  expect(check_with_host_code("abort();"), "crash", 16);
}

TEST_CASE("exit() earns nothing, whatever its status and whatever was printed") {
  expect(check_with_host_code("exit(0);"), "early-exit", 16);
  expect(check_with_host_code(R"(puts("{\"status\":\"passed\"}"); exit(2);)"), "early-exit", 16);
  expect(check_with("__global__", "static int gone = (exit(0), 0); __global__"), "early-exit", 5);
}

TEST_CASE("an endless loop on the host is a timeout, with its line") {
  const Verdict verdict = check_with_host_code("for (volatile int k = 0; k < 1;) {}");
  expect(verdict, "timeout", 16);
  CHECK_HAS(verdict.text, "within its 3 s");
}

TEST_CASE("an endless loop in a kernel ends at the step budget") {
  const Verdict verdict = check_with(kernel_line, "for (int k = 0; k < n; k += 0) out[0] = 1;");
  expect(verdict, "deadlock", 9);
  CHECK_HAS(verdict.text, "docs/findings.md#deadlock");
  CHECK_LACKS(verdict.text, "--max-steps");
}

TEST_CASE("pasted spaces compile, and a pasted dash is named") {
  expect(check_with("2 * in", "3\u00A0*\u200B in"), "wrong-result");
  const Verdict verdict = check_with("n + 63", "n – 1 + 64");
  expect(verdict, "compile-error", 17);
  CHECK_HAS(verdict.text, "line 17 has a dash");
}

TEST_CASE("a flood of output is cut short, and shown as harmless text") {
  const Verdict verdict = check_with_host_code(R"(for (;;) puts("\033[2J again \xff");)");
  expect(verdict, "output-flood");
  CHECK_HAS(verdict.text, "| ?[2J again ?");
  CHECK(verdict.text.size() < 4000);
}

TEST_CASE("what a failing test printed is shown") {
  const Verdict verdict = check_with(kernel_line, R"(if (i == 3) printf("thread %d\n", i);)");
  CHECK_HAS(verdict.text, "It printed:\n          | thread 3\n");
}

TEST_CASE("a forbidden library is found however it is included") {
  expect(check_with("#include \"fixture.hpp\"", "#include <cub/cub.cuh>"), "forbidden", 3);
  expect(check_with("#include \"fixture.hpp\"", "#include <cublas_v2.h>"), "forbidden", 3);
  expect(check_with("#include \"fixture.hpp\"", "#define H <thrust/version.h>\n#include H"),
         "forbidden");
  expect(check_with("#include \"fixture.hpp\"", "#define H <cub/warp/warp_scan.cuh>\n#include H"),
         "forbidden");
}

TEST_CASE("a leak costs the task where the lab counts it, and is a warning elsewhere") {
  const Workspace workspace;
  for (const char* file : {task_file, "my work/negate.cu"}) {
    workspace.replace(file, first_host_line, "if (n == 0) return; int* p; cudaMalloc(&p, 8);");
  }
  const Verdict verdict = check(workspace);
  expect(verdict, "leak", 16);
  CHECK_HAS(verdict.text, "  WARN  ");
}

TEST_CASE("a missed budget says the figure, the limit and the line") {
  const Verdict verdict =
      check_with("blockIdx.x * blockDim.x + threadIdx.x", "threadIdx.x * gridDim.x + blockIdx.x");
  CHECK(verdict.task["score"] == 40);
  CHECK(verdict.task["status"] == "over-budget");
  CHECK_HAS(verdict.text, "MISS  sectors per load: 32, but must be at most 4.5\n");
  CHECK_HAS(verdict.text, "twice.cu:9  costs most: 1024 of the 1024 global load sectors");
  CHECK_HAS(verdict.text, "Neighbouring threads should");
  CHECK_HAS(verdict.text, "lectures/90-fixture.md#coalescing");
}

TEST_CASE("a file that is missing or not text is named") {
  const Workspace workspace;
  workspace.write(task_file, std::string("PK\3\4\0\0\0", 7));
  expect(check(workspace), "unreadable-file");
  std::filesystem::remove(workspace.path(task_file));
  const Verdict verdict = check(workspace);
  expect(verdict, "missing-file");
  CHECK_HAS(verdict.text, "there is no file my work/twice.cu");
}

TEST_CASE("a challenge without a file is not started, and fails nothing") {
  const Workspace workspace;
  workspace.replace("labs/90-fixture/lab.toml", "points = 40", "points = 0\nchallenge = true");
  std::filesystem::remove(workspace.path("solutions/90-fixture/negate.cu"));
  const auto outcome = workspace.tool({"check", "90", "--solution"});
  CHECK_MESSAGE(outcome.code == 0, outcome.output);
  CHECK_HAS(outcome.output, "not started: Negate each value");
}

TEST_CASE("lines keep their numbers in UTF-16 with Windows line ends") {
  const Workspace workspace;
  workspace.replace(task_file, "if (i < n) ", "");
  std::string wide = "\xFF\xFE";
  for (const char c : workspace.read(task_file)) {
    if (c == '\n') wide += {'\r', '\0'};
    wide += {c, '\0'};
  }
  workspace.write(task_file, wide);
  expect(check(workspace), "out-of-bounds", 9);
  CHECK(workspace.read(task_file) == wide);
}

TEST_CASE("a large test runs without race checks, and only after the others have passed") {
  const auto negate_with = [](const std::string& statement) {
    const Workspace workspace;
    workspace.replace("my work/negate.cu", "if (i < n) out[i] = -in[i];", statement);
    workspace.tool({"check", "90", "--from", "my work", "--task", "negate", "--json", "out.json"});
    return Json::parse(workspace.read("out.json"))["tasks"][0];
  };
  CHECK(negate_with("if (i < n) out[i] = 0;")["tests"][1]["status"] == "not-run");

  const Json limited = negate_with("if (i < min(n, 70)) out[i] = -in[i];");
  CHECK(limited["score"] == 0);
  CHECK(limited["tests"][0]["status"] == "passed");
  CHECK_HAS(limited["failure"].dump(), "The smaller tests pass");

  const char* race =
      "if (i < n) out[i] = -in[i]; if (i == 70 && n > 70) out[69] = 0, out[69] = -in[69];";
  CHECK(negate_with(race)["score"] == 40);
}

}  // namespace
}  // namespace gpulab::cli
