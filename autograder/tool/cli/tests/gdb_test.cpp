// check --gdb
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

constexpr const char* debug_line =
    R"(DEBUGINFOD_URLS= "$TOOL" check 90 --from "my work" --seed 7 --gdb <commands)";

tool::Outcome debug_with(const std::string& old_text, const std::string& text) {
  const Workspace workspace;
  workspace.replace("my work/twice.cu", old_text, text);
  workspace.replace("labs/90-fixture/lab.toml", R"("leak")", R"("barrier-divergence")");
  workspace.write("commands", "print threadIdx\nprint i\ninfo source\ncontinue\nquit\n");
  return workspace.shell(debug_line);
}

TEST_CASE("gdb stops at a finding's line and thread, in the student's own file") {
  const tool::Outcome outcome = debug_with("= 2 * in[i];", "= 2 * in[i == 5 ? n : i];");
  CHECK(outcome.code == 1);
  CHECK_HAS(outcome.output, "9\t  if (i < n) out[i] = 2 * in[i == 5 ? n : i];");
  CHECK_HAS(outcome.output, "$1 = {x = 5, y = 0, z = 0}");
  CHECK_HAS(outcome.output, "$2 = 5");
  CHECK_HAS(outcome.output, "/my work/twice.cu\nContains");
  CHECK_LACKS(outcome.output, "negate");
}

TEST_CASE("a wrong result stops at the start of the kernel") {
  const std::string output = debug_with("2 * in", "3 * in").output;
  CHECK_HAS(output, "8\t  const int i =");
  CHECK_HAS(output, "$1 = {x = 0, y = 0, z = 0}");
}

TEST_CASE("a thread that misses a barrier is stopped at its start") {
  const std::string output =
      debug_with("if (i < n)", "if (i != 3) __syncthreads(); if (i < n)").output;
  CHECK_HAS(output, "$1 = {x = 3, y = 0, z = 0}");
}

TEST_CASE("a fault of the host stops at its line, and a test with no launch says so") {
  CHECK_HAS(debug_with("64>>>", "2048>>>").output, "17\t  twice_kernel<<<");
  CHECK_HAS(debug_with("n == 0", "n >= 0").output, "the test ended and never got there");
}

TEST_CASE("without a failing test, it says why gdb is not started") {
  const tool::Outcome passing = debug_with("2 * in[i]", "in[i] * 2");
  CHECK(passing.code == 0);
  CHECK_HAS(passing.output, "gdb was not started, because no test fails.");
  const tool::Outcome broken = debug_with("2 * in", "2 * im");
  CHECK(broken.code == 1);
  CHECK_HAS(broken.output, "'im' was not declared");
  CHECK_HAS(broken.output, "the tests of twice cannot run yet");
  CHECK_HAS(Workspace().tool({"check", "90", "--gdb"}).output, "twice is not started");
}

TEST_CASE("a missing gdb, and a lab that is not CUDA, exit 2") {
  Workspace workspace;
  const tool::Outcome missing = workspace.shell(
      R"sh(mkdir bin && ln -s $(which bash flock id) bin && PATH=$PWD/bin "$TOOL" check 90 --gdb)sh");
  CHECK(missing.code == 2);
  CHECK_HAS(missing.output, "sudo apt-get install gdb");

  workspace.environment["GPULAB_COURSE_DIR"] =
      tool::source_root() / "autograder/tool/cli/tests/host-course";
  const tool::Outcome other = workspace.tool({"check", "92", "--gdb"});
  CHECK(other.code == 2);
  CHECK_HAS(other.output, "--gdb works only for CUDA tasks");
}

}  // namespace
}  // namespace gpulab::cli
