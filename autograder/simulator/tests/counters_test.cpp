#include <doctest/doctest.h>

#include <sstream>

#include "simulate.hpp"

namespace {

std::vector<std::string> split(const std::string& row) {
  std::vector<std::string> cells;
  std::istringstream text(row);
  for (std::string cell; std::getline(text, cell, ',');) cells.push_back(cell);
  return cells;
}

void compare_with_readings(const std::string& name) {
  const Outcome outcome = Program(test_file(name + ".cu")).run("", "GPULAB_SIM_LAUNCHES=1");
  CHECK(outcome.findings.empty());
  std::istringstream table(read_text(test_file(name + ".csv")));
  std::string row;
  std::getline(table, row);
  const std::vector<std::string> names = split(row);
  REQUIRE_FALSE(outcome.launches.empty());
  for (const nlohmann::json& launch : outcome.launches) {
    REQUIRE(std::getline(table, row));
    const std::vector<std::string> cells = split(row);
    std::string kernel = launch["kernel"];
    std::erase(kernel, ',');
    CHECK(kernel == cells[0]);
    for (std::size_t i = 1; i < names.size(); ++i) {
      INFO(row, " ", names[i]);
      const long excess = std::stol(cells[i]) - launch[names[i]].get<long>();
      if (kernel == "outer_product_in_loop" && names[i] == "shared_load_requests") {
        CHECK(excess == 64);  // nvcc fails to prove an alignment, and loads a vector in two halves
      } else if (kernel.starts_with("outer_product") && names[i] == "shared_load_conflicts") {
        CHECK((excess >= 0 && excess <= 16));  // under load, the reading varies from run to run
      } else {
        CHECK(excess == 0);
      }
    }
  }
}

}  // namespace

TEST_CASE("the counters equal those that Nsight Compute read on a GPU") {
  compare_with_readings("counters/kernels");
}

TEST_CASE("accesses that nvcc removes or merges are counted as Nsight Compute counts them") {
  compare_with_readings("counters/optimised");
}

TEST_CASE("ldmatrix and WMMA's loads and stores are counted as Nsight Compute counts them") {
  compare_with_readings("counters/matrices");
}

TEST_CASE("atomics, barriers, active lanes and the busiest thread are counted, line by line") {
  const Outcome outcome = Program::from_text(R"(__global__ void count(int* bins, int* out) {
      if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x % 2], 1);
      __syncthreads();
      for (int i = 0; threadIdx.x == 0 && i < 10; ++i) out[blockIdx.x * 10 + i] = i;
      out[64 + (blockIdx.x * 64 + threadIdx.x) * 8] = __shfl_xor_sync(~0U, 1, 1);
    }
    int main() {
      int *bins, *out;
      cudaMalloc(&bins, 8); cudaMemset(bins, 0, 8); cudaMalloc(&out, 8192);
      count<<<3, 64>>>(bins, out);
      cudaDeviceReset();
    })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  const nlohmann::json& launch = outcome.launches.at(0);
  CHECK(launch["global_atomics"] == 3 * 8);
  CHECK(launch["atomic_collisions"] == 3 * 6);
  CHECK(launch["barriers"] == 3);
  CHECK(launch["warp_operations"] == 3 * 2);
  CHECK(launch["requests"] == 3 * (1 + 10 + 2));
  CHECK(launch["active_lanes"] == 3 * (8 + 10 + 64));
  CHECK(launch["busiest_thread_work"] == 12);
  CHECK(launch["threads"] == 192);
  const nlohmann::json& strided = launch["lines"].back();
  CHECK(strided["line"] == 5);
  CHECK(strided["global_store_sectors"] == 192);
  CHECK(strided["worst"]["array"] == "out");
  CHECK(strided["worst"]["cost"] == 32);
  CHECK(strided["worst"]["ideal"] == 4);
  CHECK(strided["worst"]["offsets"][1] == 4 * (64 + 8));
}

TEST_CASE("a long loop with a data-dependent branch stays coalesced") {
  const Outcome outcome = Program::from_text(R"(
    __global__ void keep(const unsigned* in, unsigned* out, int n) {
      for (int i = threadIdx.x; i < n; i += 32) if (in[i] >> 31) out[i] = 1;
    }
    int main() {
      const int n = 1 << 22;
      unsigned *in, *out, state = 1;
      cudaMallocManaged(&in, 4 * n); cudaMalloc(&out, 4 * n);
      for (int i = 0; i < n; ++i) in[i] = state = state * 1664525 + 1013904223;
      keep<<<1, 32>>>(in, out, n);
      cudaDeviceReset();
    })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  CHECK(outcome.launches.at(0)["global_load_requests"] == (1 << 22) / 32);
  CHECK(outcome.launches.at(0)["global_store_requests"] == (1 << 22) / 32);
}

TEST_CASE("long loops in a row make one request for each iteration of a warp") {
  const Outcome outcome = Program::from_text(R"(
    __device__ float data[32 * 1500];
    __device__ __noinline__ float sum(int rows) {
      float total = 0;
      for (int i = 0; i < rows; ++i) total += data[i * 32 + threadIdx.x];
      return total;
    }
    __global__ void thrice(int rows) { data[threadIdx.x] = sum(rows) + sum(rows) + sum(rows); }
    int main() { for (int rows : {500, 1024, 1500}) thrice<<<1, 32>>>(rows); })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  REQUIRE(outcome.launches.size() == 3);
  CHECK(outcome.launches[0]["global_load_requests"] == 1500);
  CHECK(outcome.launches[1]["global_load_requests"] == 3072);
  CHECK(outcome.launches[2]["global_load_requests"] == 4500);
}

TEST_CASE("shared atomics conflict if they want different words of one bank") {
  const Outcome outcome = Program::from_text(R"(
    __global__ void count(int stride) {
      __shared__ int bins[1024];
      for (int i = threadIdx.x; i < 1024; i += 32) bins[i] = 0;
      __syncthreads();
      atomicAdd(&bins[threadIdx.x * stride], 1);
    }
    int main() {
      for (int stride : {0, 1, 2, 32}) count<<<1, 32>>>(stride);
    })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  std::vector<int> conflicts;
  for (const nlohmann::json& launch : outcome.launches)
    conflicts.push_back(launch.value("shared_atomic_conflicts", 0));
  CHECK(conflicts == std::vector{0, 0, 1, 31});
}

TEST_CASE("a vector's members are one load, even where its alignment can be proved") {
  const Outcome outcome = Program::from_text(R"(
    __device__ float4 quads[32];
    __global__ void sum(const float* in, float* out) {
      const float4* assumed = (const float4*)__builtin_assume_aligned(in, 16);
      const float4* rounded = (const float4*)(((size_t)in + 15) & ~size_t{15});
      out[0] = assumed[0].x + assumed[0].y + assumed[0].z + assumed[0].w +
               rounded[1].x + rounded[1].y + rounded[1].z + rounded[1].w;
    }
    int main() {
      float* values;
      cudaGetSymbolAddress((void**)&values, quads);
      sum<<<1, 1>>>(values, values + 8);
    })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  CHECK(outcome.launches.at(0)["global_loads"] == 2);
}

TEST_CASE("bulk copies count what lies inside the tensor, and wgmma its multiply-adds") {
  const std::string header = "#include \"" + test_file("programs/hopper.cuh").string() + "\"";
  const Outcome outcome = Program::from_text(header + R"(
    __global__ void square(const __grid_constant__ CUtensorMap map, bool multiplies_first) {
      __shared__ __align__(1024) uint16_t tiles[2][4096];
      __shared__ uint64_t full[2];
      for (int i = 0; i < 2 && threadIdx.x == 0; ++i) {
        INIT(full[i], 1);
        EXPECT_BYTES(full[i], 8192);
        LOAD(tiles[i], map, 0, 96 * i, full[i]);
      }
      __syncthreads();
      WAIT(full[0], 0);
      if (!multiplies_first) WAIT(full[1], 0);
      float sums[4] = {};
      WGMMA_FENCE();
      WGMMA_N8(sums, descriptor(tiles[0]), descriptor(tiles[0]));
      COMMIT_PRODUCTS();
      WAIT_FOR_PRODUCTS(0);
      WAIT(full[1], 0);
      if (threadIdx.x == 0) STORE(tiles[1], map, 96, 0);
      COMMIT_STORES();
      WAIT_FOR_STORES(0);
    }
    int main() {
      const Array<uint16_t> tensor(128 * 128);
      for (const bool first : {false, true}) square<<<1, 128>>>(encode({tensor.data()}), first);
    })")
                              .run("", "GPULAB_SIM_LAUNCHES=1");
  CHECK(outcome.findings.empty());
  REQUIRE(outcome.launches.size() == 2);
  const nlohmann::json& launch = outcome.launches[0];
  CHECK(launch["tensor_multiply_adds"] == 64 * 8 * 16);
  CHECK(launch["async_copy_bytes"] == (64 + 32) * 128);
  CHECK(launch["global_load_bytes"] == (64 + 32) * 128);
  CHECK(launch["global_load_sectors"] == (64 + 32) * 4);
  CHECK(launch["global_store_bytes"] == 64 * 64);
  CHECK(launch["global_store_sectors"] == 64 * 2);
  CHECK(launch["overlapped_copy_bytes"] == 0);
  CHECK(outcome.launches[1]["overlapped_copy_bytes"] == 32 * 128);
}
