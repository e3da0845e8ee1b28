// Other projects' builds: exec, its compilers, several files in run, and cards.
#include "toolchain/vocabulary.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
using tool::Outcome;
namespace {

// With an argument, the kernel overruns. The host's part calls a stand-in library from C++17.
void write_project(const Workspace& workspace) {
  workspace.write("twice.cu",
                  R"(__device__ int two = 2;
namespace in_each_file { __device__ int offset = 0; }
__device__ int twice(int x) { return 2 * x + in_each_file::offset; }
)");
  workspace.write("fill.cu", R"(__device__ int twice(int x);
extern __device__ int two;
namespace in_each_file { __device__ int offset = 2; }
__global__ void fill(float* out) {
#ifdef __CUDA_ARCH__
  out[threadIdx.x] = twice(__CUDA_ARCH__) + two - in_each_file::offset;
#endif
}
void launch(float* out, int threads) { fill<<<1, threads>>>(out); }
)");
  workspace.write("main.cpp", R"(#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cstdio>
#ifdef __CUDACC__
#error this is host code
#endif
void launch(float* out, int threads);
int main(int count, char**) {
  float *out, sum = 0;
  cudaMalloc(&out, sizeof(float));
  launch(out, count);
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSasum(blas, 1, out, 1, &sum);
  cublasDestroy(blas);
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  std::printf("%g on %s, %zu KiB\n", sum / 2, card.name, card.sharedMemPerBlockOptin / 1024);
  cudaFree(out);
})");
}

TEST_CASE("a CMake project builds unchanged, and its program runs and fails by itself") {
  const Workspace workspace;
  write_project(workspace);
  workspace.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(other LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 75 80 90)
add_library(kernels STATIC fill.cu twice.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
add_executable(program main.cpp)
target_link_libraries(program kernels CUDA::cudart CUDA::cublas)
)");
  const Outcome built = workspace.shell(R"("$TOOL" exec cmake -B out -G Ninja && ninja -C out)");
  REQUIRE_MESSAGE(built.succeeded(), built.output);
  CHECK(workspace.shell("out/program").output == "800 on NVIDIA A100, 163 KiB\n");
  CHECK(workspace.shell("out/program overrun 2>stderr").code == 1);
  CHECK_HAS(workspace.read("stderr"), "  FAIL  element 1 is outside");
  CHECK_HAS(workspace.read("stderr"), "fill.cu:6  thread (1,0,0)");

  const Outcome fast = workspace.tool({"exec", "--fast", "--gpu", "h100", "out/program"});
  CHECK(fast.succeeded());
  CHECK_HAS(fast.output, "800 on NVIDIA H100, 227 KiB\n");
  CHECK_HAS(fast.output, "races and uninitialized reads were not checked");
  CHECK_HAS(workspace.tool({"exec", "--gpu", "t4", "out/program"}).output,
            "cannot run code for sm_80");
}

TEST_CASE("a build that names a real toolkit's folders gets the simulator's") {
  const Workspace workspace;
  workspace.write("real/cuda_runtime_api.h", "#error the real header\n");
  workspace.write("real/libcudart.so", "not a library");
  workspace.write("main.cpp",
                  "#include <cuda_runtime_api.h>\nvoid launch();\n"
                  "int main() { launch(); return cudaDeviceSynchronize(); }\n");
  // Only per-thread streams leave the second launch unordered.
  workspace.write("streams.cu", R"(#include <cuda_runtime_api.h>
#include <string>
template class std::basic_string<char>;
__device__ int value;
__global__ void store(int x) { value = x; }
void launch() {
  cudaStream_t other;
  cudaStreamCreate(&other);
  store<<<1, 1, 0, other>>>(1);
  store<<<1, 1>>>(2);
})");
  const Outcome built = workspace.tool({"exec", "sh", "-ec", R"(
    nvcc -O3 -std=c++14 -Ireal -gencode arch=compute_86,code=[sm_86,compute_86] -lineinfo \
         -Xcompiler -Wall,-fPIC -Xptxas=-v --default-stream per-thread -MMD -c streams.cu
    g++ -std=c++11 -I real -Lreal main.cpp streams.o -lcudart)"});
  REQUIRE_MESSAGE(built.succeeded(), built.output);
  CHECK(workspace.read("streams.d").starts_with("streams.o:"));
  CHECK_HAS(workspace.shell("./a.out").output, "#race");
  CHECK_HAS(workspace.tool({"exec", "g++", "-shared", "streams.o"}).output,
            "does not model CUDA code in a shared library");
}

TEST_CASE("a kernel gets the checked copy of an inline function that host files also use") {
  const Workspace workspace;
  workspace.write("set.h", R"(#include <cuda_runtime.h>
__host__ __device__ __attribute__((noinline)) inline void set(int* out) { *out = 1; }
int on_device();
)");
  workspace.write("kernels.cu", R"(#include "set.h"
__global__ void first(int* out) { set(out); }
__global__ void second(int* out) { *out += A + B; }
int on_device() {
  int *out, sum = 0;
  cudaMalloc(&out, sizeof sum);
  first<<<1, 1>>>(out);
  second<<<1, 1>>>(out);
  cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(out);
  return sum;
})");
  workspace.write("host.cpp", "#include \"set.h\"\nint on_host() { int x; set(&x); return x; }\n");
  workspace.write("main.cpp", R"(#include "set.h"
int on_host();
int main() { int x; set(&x); return x + on_host() + on_device() != 6; }
)");
  const Outcome outcome = workspace.tool({"exec", "sh", "-ec", R"(
    nvcc -t2 -DA=1,B=2 -lib kernels.cu -o libkernels.a
    g++ -c main.cpp host.cpp
    g++ main.o host.o libkernels.a -lcudart
    ./a.out)"});
  CHECK_MESSAGE(outcome.succeeded(), outcome.output);
}

TEST_CASE("exec and its nvcc name what they cannot do") {
  const Workspace workspace;
  workspace.write("a.cu", "");
  for (const auto& [command, reason] : std::map<std::string, std::string>{
           {"", "needs a command"},
           {"no-such-program", "there is no program"},
           {"--gpu z80 nvcc", "--gpu takes"},
           {"nvcc a.cu --nonsense", "unknown option --nonsense"},
           {"nvcc a.cu -o", "-o needs a value"},
           {"nvcc a.cu -ptx", "does not model a GPU's own code"},
           {"nvcc a.cu -arch=volta", "volta is not an architecture"},
           {"nvcc a.cu -arch=sm_990", "no card for sm_990"},
           {"--gpu t4 nvcc a.cu -arch sm_80", "cannot run code for sm_80"}}) {
    const Outcome outcome = workspace.shell("\"$TOOL\" exec " + command);
    CHECK_FALSE(outcome.succeeded());
    CHECK_HAS(outcome.output, reason);
  }
  CHECK(workspace.tool({"exec", "sh", "-c", "exit $1", "--", "7"}).code == 7);
}

TEST_CASE("the tool and the simulator know the same cards") {
  const Workspace workspace;
  for (const auto& [name, architecture] : tool::card_architectures()) {
    const Outcome query = workspace.tool({"exec", "--gpu", name, "__nvcc_device_query"});
    CHECK("sm_" + query.output == architecture);
  }
}

TEST_CASE("run takes several languages, libraries, OpenMP and a card") {
  const Workspace workspace;
  write_project(workspace);
  workspace.write("plain.c", "#include <omp.h>\nint class(void) { return omp_get_num_procs(); }\n");
  const Outcome outcome =
      workspace.tool({"run", "main.cpp", "fill.cu", "-lcublas", "twice.cu", "plain.c", "-fopenmp",
                      "--gpu", "rtx4090", "-arch=sm_86"});
  CHECK(outcome.output.starts_with("860 on NVIDIA GeForce RTX 4090, 99 KiB\nEstimated"));
  CHECK_HAS(workspace.tool({"run", "fill.cu", "1024"}).output, "arguments go after --");
}

TEST_CASE("a lab names its own card, whatever the environment says") {
  Workspace workspace;
  workspace.environment["GPULAB_GPU"] = "t4";
  workspace.replace("labs/90-fixture/lab.toml", "version", "gpu = \"a100\"\nversion");
  workspace.replace("my work/twice.cu", "if (i < n) out[i] = 2 * in[i];",
                    "\n#if __CUDA_ARCH__ == 800\nif (i < n) out[i] = 2 * in[i];\n#endif\n");
  workspace.replace("my work/twice.cu", "if (n == 0) return;",
                    "cudaDeviceProp card; cudaGetDeviceProperties(&card, 0);"
                    "if (n == 0 || card.multiProcessorCount != 108) return;");
  const Outcome outcome = workspace.tool({"check", "90", "--from", "my work", "--task", "twice"});
  CHECK_HAS(outcome.output, "PASS");
  CHECK_LACKS(outcome.output, "FAIL");
}

}  // namespace
}  // namespace gpulab::cli
