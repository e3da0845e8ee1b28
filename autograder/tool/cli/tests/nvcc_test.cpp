// check --nvcc. Without nvcc, ctest lists this as skipped.
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

TEST_CASE("--nvcc rejects what only the simulator accepts") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  const Workspace workspace;
  workspace.replace("my work/twice.cu", "__global__",
                    "struct Host { static float two() { return 2; } }; __global__");
  workspace.replace("my work/twice.cu", "2 * in", "(n < 0 ? Host::two() : 2) * in");
  const tool::Outcome outcome = workspace.tool({"check", "90", "--from", "my work", "--nvcc"});
  CHECK(outcome.code == 1);
  CHECK_HAS(outcome.output, "runs on the simulator, but with nvcc it does not compile");
  CHECK_HAS(outcome.output, "twice.cu(9): error");
  CHECK_HAS(outcome.output, " 40 / 100\n");
}

TEST_CASE("with nvcc too, a leftover main is ignored and a forbidden function is found") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  const Workspace workspace;
  workspace.replace("my work/twice.cu", "__global__",
                    R"(int main() { fopen("a", "r"); } __global__)");
  workspace.replace(
      "my work/negate.cu", "if (n == 0) return;",
      "\n#ifndef GPULAB_SIMULATOR\n getenv(\"A\") && puts(\"\");\n#endif\n if (n == 0) return;");
  const tool::Outcome outcome = workspace.tool({"check", "90", "--from", "my work", "--nvcc"});
  CHECK_HAS(outcome.output, "with nvcc it uses `getenv`");
  CHECK_HAS(outcome.output, " 60 / 100\n");
}

}  // namespace
}  // namespace gpulab::cli
