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

TEST_CASE("run tells a kernel's registers, and warns of a block that has too many") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  const Workspace workspace;
  workspace.write("a.cu", R"(namespace {
template <int count> __global__ void hoard(volatile float* data) {
  float kept[count];
  for (int i = 0; i < count; ++i) kept[i] = data[i];
  for (int i = 0; i < count; ++i) data[128 + 128 * threadIdx.x + i] = kept[count - 1 - i];
}
}
int main() {
  float* data;
  cudaMalloc(&data, 1 << 20), cudaMemset(data, 0, 1 << 20);
  hoard<2><<<1, 1024>>>(data);
  hoard<80><<<1, 1024>>>(data);
  cudaFree(data);
})");
  const tool::Outcome outcome = workspace.tool({"run", "a.cu"});
  CHECK(outcome.code == 0);
  CHECK_HAS(outcome.output, "none spilled, occupancy 100%");
  CHECK_HAS(outcome.output, "would refuse `hoard<80>`");
  CHECK_HAS(outcome.output, "a.cu:12  the launch");
  CHECK_LACKS(outcome.output, "would refuse `hoard<2>`");
}

TEST_CASE("a task is compiled for the architecture that it names") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  const Workspace workspace;
  workspace.replace("labs/90-fixture/lab.toml", "name = \"twice\"",
                    "name = \"twice\"\narchitecture = \"sm_90a\"");
  workspace.replace("my work/twice.cu", "__global__", R"(
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 900
#error the wrong card
#endif
__global__ void never_launched() { asm volatile("wgmma.fence.sync.aligned;"); }
__global__)");
  const tool::Outcome outcome =
      workspace.tool({"check", "90", "--from", "my work", "--task", "twice", "--nvcc"});
  CHECK_MESSAGE(outcome.code == 0, outcome.output);
}

TEST_CASE("a GPU that lacks a task's instructions is named, and costs nothing") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  Workspace workspace;
  workspace.environment["LD_LIBRARY_PATH"] = MOCK_DRIVER_FOLDER;
  std::string architecture;
  std::string reason;
  SUBCASE("an older card") {
    workspace.environment["MOCK_GPU"] = "7 5 99000";
    architecture = "sm_80";
    reason = "it needs compute capability 8.0 or more, and the Mock GPU has 7.5";
  }
  SUBCASE("a newer card") {
    workspace.environment["MOCK_GPU"] = "12 0 99000";
    architecture = "sm_90a";
    reason = "it needs compute capability 9.0 exactly, and the Mock GPU has 12.0";
  }
  workspace.replace("labs/90-fixture/lab.toml", "name = \"twice\"",
                    "name = \"twice\"\narchitecture = \"" + architecture + "\"");
  const tool::Outcome outcome =
      workspace.tool({"check", "90", "--solution", "--task", "twice", "--device", "gpu"});
  CHECK(outcome.code == 0);
  CHECK_HAS(outcome.output, "not run on the GPU: " + reason);
}

}  // namespace
}  // namespace gpulab::cli
