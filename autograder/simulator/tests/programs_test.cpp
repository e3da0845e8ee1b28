// The files in programs/ are correct CUDA and check their own results, so they also run on a GPU.
// Those in simulated/ ask the simulator questions that a GPU cannot answer.
#include <doctest/doctest.h>

#include "simulate.hpp"

TEST_CASE("correct programs give right results and no finding, in any order of blocks and warps") {
  for (const auto& source : test_programs("programs")) {
    const Program program(source);
    for (const std::string setting : {"SEED=0", "SEED=1", "SEED=12", "FAST=1"}) {
      INFO(source.string(), " with ", setting);
      const Outcome outcome = program.run("", "GPULAB_SIM_" + setting);
      CHECK(outcome.output == "ok\n");
      CHECK(outcome.status == 0);
      CHECK(nlohmann::json(outcome.findings).dump(2) == "[]");
    }
  }
}

TEST_CASE("the race detector agrees with a brute-force oracle on random programs") {
  const Program program(test_file("simulated/race_oracle.cu"));
  for (const std::string seed : {"0", "5"}) {
    CHECK(program.run(seed, "GPULAB_SIM_SEED=" + seed).output == "ok\n");
  }
}

TEST_CASE("sections count copies, overlap and host work") {
  CHECK(Program(test_file("simulated/sections.cu")).run().output == "ok\n");
}

TEST_CASE("a kernel's printf appears when the host waits for it") {
  const Program program = Program::from_text(R"(
    __global__ void greet() { printf("thread %d\n", threadIdx.x); }
    int main() { greet<<<1, 2>>>(); printf("launched\n"); cudaDeviceSynchronize(); printf("done\n"); })");
  CHECK(program.run().output == "launched\nthread 0\nthread 1\ndone\n");
}

TEST_CASE("a program's instrumented std::string does not replace the runtime's") {
  const Outcome outcome = Program::from_text(R"(#include <string>
    template class std::basic_string<char>;
    __global__ void overrun(int* out) { out[1] = 1; }
    int main() { int* out; cudaMalloc(&out, 4); overrun<<<1, 1>>>(out); })")
                              .run();
  CHECK(outcome.findings.at(0)["kind"] == "out-of-bounds");
  CHECK(outcome.findings.at(0)["locations"][0]["line"] == 3);
}

TEST_CASE("a compile error names the line in the author's file") {
  const Program program = Program::from_text(R"(__global__ void kernel(float* out) {
      __shared__ float a[4], b[4];
      for (int i = 0; i < 4; ++i) out[i] = missing;
    })");
  CHECK(program.build().status == 1);
  CHECK_MESSAGE(program.build().output.find("program.cu:3:44: error") != std::string::npos,
                program.build().output);
  CHECK(program.build().findings.empty());
}

TEST_CASE("what does not compile because it is not modelled is named as unsupported") {
  for (const char* text :
       {"\n__global__ void k() { tex2DLod<float>(1, 0, 0, 0); }",
        "#include <cuda.h>\nCUresult status = cuInit(0);",
        "#include <cuda_fp8.h>\n__nv_fp8_e4m3 h;",
        "#include <mma.h>\nusing namespace nvcuda::wmma; experimental::precision::u4* p;"}) {
    const Program program = Program::from_text(text);
    CHECK(program.build().status == 1);
    REQUIRE(program.build().findings.size() == 1);
    CHECK(program.build().findings[0]["kind"] == "unsupported");
    CHECK(program.build().findings[0]["locations"][0]["line"] == 2);
  }
}

TEST_CASE("a part of CUB or cuRAND that is missing is named, and the author's own mistake is not") {
  const auto findings = [](const std::string& body) {
    const Program program = Program::from_text(
        "#include <cub/block/block_shuffle.cuh>\n#include <curand_kernel.h>\n"
        "using namespace cub;\nvoid f(curandState* curandStates) { " +
        body + "; }");
    CHECK(program.build().status == 1);
    return nlohmann::json(program.build().findings).dump();
  };
  CHECK(findings("BlockShuffle<int, 32> s").find("BlockShuffle (CUB)") != std::string::npos);
  CHECK(findings("curand_poisson(curandStates, 1)").find("curand_poisson (cuRAND)") !=
        std::string::npos);
  CHECK(findings("int curandResult = cub::DeviceScan::ExclusiveSum(missing)") == "[]");
}

TEST_CASE("__powf of a negative number is NaN, as on a GPU") {
  const Program program = Program::from_text(R"(
    __global__ void show(float x) { printf("%g %g", __powf(x, 2), __powf(-x, 2)); }
    int main() { show<<<1, 1>>>(3); cudaDeviceSynchronize(); })");
  CHECK(program.run().output == "9 nan");
}

TEST_CASE("on every processor, char has a sign and a product is rounded before it is added") {
  const Program program = Program::from_text(R"(
    __global__ void show(char c, float x) { printf("%d %g", c, x * x - (1 + 0x1p-11F)); }
    int main() { show<<<1, 1>>>(char(200), 1 + 0x1p-12F); cudaDeviceSynchronize(); })");
  CHECK(program.run().output == "-56 0");
}
