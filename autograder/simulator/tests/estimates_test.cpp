#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "simulate.hpp"

namespace {

constexpr const char* fast = "GPULAB_SIM_FAST=1";

/// The rows of "name,number".
std::map<std::string, double> figures_in(const std::string& text) {
  std::map<std::string, double> figures;
  std::istringstream rows(text);
  for (std::string row; std::getline(rows, row);) {
    if (row.starts_with("name,") || row.starts_with("gpulab:")) continue;
    figures[row.substr(0, row.find(','))] = std::stod(row.substr(row.find(',') + 1));
  }
  return figures;
}

TEST_CASE("three quarters of the estimates are within a factor of 1.5 of an H200's times") {
  const Outcome outcome =
      Program(test_file("timing/kernels.cu"), "--estimate --gpu h200").run("", fast);
  REQUIRE(outcome.findings.empty());
  const auto estimates = figures_in(outcome.output);
  const auto times = figures_in(read_text(test_file("timing/times.csv")));
  std::size_t close = 0;
  for (const auto& [name, time] : times) {
    const double estimate = estimates.at(name);
    const double factor = std::max(estimate / time, time / estimate);
    CHECK_MESSAGE(factor < 3, name, " is estimated at ", estimate, ", and takes ", time);
    close += factor <= 1.5 ? 1 : 0;
  }
  CHECK(4 * close >= 3 * times.size());
}

TEST_CASE("events and clocks follow the estimated timeline") {
  const Outcome outcome = Program(test_file("timing/timeline.cu"), "--estimate").run("", fast);
  REQUIRE(outcome.findings.empty());
  const auto figures = figures_in(outcome.output);
  const auto about = [](double value) { return doctest::Approx(value).epsilon(0.05); };
  const double copy = 32e6 / 54e3;  // microseconds, over a link of 54 GB/s
  CHECK(figures.at("upload") == about(copy));
  CHECK(figures.at("pageable upload") == about(32e6 / 6.2e3));
  CHECK(figures.at("both ways in one stream") == about(2 * copy));
  CHECK(figures.at("both ways in two streams") == about(copy));
  CHECK(figures.at("two uploads in two streams") == about(2 * copy));
  CHECK(figures.at("waiting for 1980000 cycles") == about(1000));
  CHECK(figures.at("two waits in two streams") == about(1000));
  CHECK(figures.at("cycles between two launches") == about(1980 * copy));
}

TEST_CASE("a sample of blocks does not stall blocks that wait for later ones") {
  const Program program = Program::from_text(R"(#include <cstdio>
__device__ int arrived;
__global__ void meet() {
  if (threadIdx.x == 0) atomicAdd(&arrived, 1);
  while (atomicAdd(&arrived, 0) < gridDim.x) continue;
}
int main() { meet<<<64, 64>>>(); std::printf("%d", cudaDeviceSynchronize()); })",
                                             "--estimate");
  for (const char* mode : {"", fast}) CHECK(program.run("", mode).output == "0");
}

TEST_CASE("a sample finds the work of the first blocks, and timing a load does not slow the next") {
  const Program program = Program::from_text(R"(#include <cstdio>
__global__ void first_blocks(float* x, int blocks) {
  for (int i = 0; blockIdx.x < blocks && i < 2000; ++i) x[blockIdx.x * 32 + threadIdx.x] += 1;
}
__global__ void time_loads(volatile float* x, long long* cycles) {
  for (int i = 0; i < 3000; ++i) {
    const long long start = clock64();
    x[threadIdx.x];
    cycles[blockIdx.x] = clock64() - start;
  }
}
int main() {
  float* x;
  long long* cycles;
  cudaMalloc(&x, 512), cudaMemset(x, 0, 512), cudaMallocManaged(&cycles, 8 * 64);
  first_blocks<<<1000, 32>>>(x, 1), first_blocks<<<1000, 32>>>(x, 4);
  time_loads<<<64, 1>>>(x, cycles);
  cudaDeviceSynchronize();
  std::printf("%d", cycles[0] < 1000 && cycles[63] < 1000);
  cudaFree(x), cudaFree(cycles);
})",
                                             "--estimate");
  const Outcome whole = program.run("", "GPULAB_SIM_LAUNCHES=1");
  const Outcome sampled = program.run("", std::string(fast) + " GPULAB_SIM_LAUNCHES=1");
  CHECK(sampled.output.ends_with("\n1"));
  CHECK(sampled.launches.at(2)["estimate"]["sampled_blocks"] == 64);
  for (const int i : {0, 1}) {
    const double microseconds = whole.launches.at(i)["estimate"]["microseconds"];
    CHECK(microseconds > 20);
    CHECK(sampled.launches.at(i)["estimate"]["microseconds"] ==
          doctest::Approx(microseconds).epsilon(0.2));
  }
}

TEST_CASE("a launch of which only the ends run is estimated as a whole") {
  const Outcome outcome = Program::from_text(R"(#include <gpulab_sim/inspect.hpp>
__global__ void count(int* total) { for (int i = 0; i < 40; ++i) atomicAdd(total + threadIdx.x, 1); }
int main() {
  int* total;
  cudaMalloc(&total, 128), cudaMemset(total, 0, 128);
  count<<<2000, 32>>>(total);
  gpulab_sim::begin_section(), gpulab_sim::run_only_ends(10);
  count<<<2000, 32>>>(total);
  cudaFree(total);
})",
                                             "--estimate")
                              .run("", std::string(fast) + " GPULAB_SIM_LAUNCHES=1");
  const double whole = outcome.launches.at(0)["estimate"]["microseconds"];
  CHECK(outcome.launches.at(1)["estimate"]["sampled_blocks"] == 20);
  CHECK(outcome.launches.at(1)["estimate"]["microseconds"] == doctest::Approx(whole).epsilon(0.05));
}

TEST_CASE("a library call moves each byte of its arrays once") {
  const Outcome outcome = Program::from_text(R"(#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <gpulab_sim/inspect.hpp>
int main() {
  thrust::device_vector<int> zeros(1 << 20), table(1), out(1 << 20);
  const double start = gpulab_sim::estimated_seconds();
  thrust::gather(zeros.begin(), zeros.end(), table.begin(), out.begin());
  std::printf("microseconds,%g\n", 1e6 * (gpulab_sim::estimated_seconds() - start));
})",
                                             "--estimate")
                              .run("", fast);
  CHECK(figures_in(outcome.output).at("microseconds") ==
        doctest::Approx(1.3 + (8 << 20) / 2900e3).epsilon(0.02));
}

TEST_CASE("counting arithmetic changes no counter, and a branch costs the whole warp") {
  const std::string source = R"(
__device__ constexpr float twice(float x) { return x + x; }
template <int every> __global__ void work(float* data) {
  float x = data[threadIdx.x];
  const float2 pairs[2]{{x * 2, x + 1}, {x - 1, x}};
  x = pairs[1].y;
  const auto step = [&](int i) { if (i % 2) x = x * x + 1; else if (i > 2) x = twice(x); else x /= 3; };
  switch (threadIdx.x % every) {
    case 0: for (int i = 0; i < 500; ++i) step(i); break;
    default: { int i = 0; do step(i); while (++i < 500); }
  }
  data[threadIdx.x] += x;
}
int main() {
  float* data;
  cudaMalloc(&data, 128), cudaMemset(data, 0, 128);
  work<1><<<1, 32>>>(data), work<2><<<1, 32>>>(data);
  cudaFree(data);
})";
  auto with = Program::from_text(source, "--estimate").run("", "GPULAB_SIM_LAUNCHES=1").launches;
  const auto without = Program::from_text(source).run("", "GPULAB_SIM_LAUNCHES=1").launches;
  REQUIRE(with.size() == 2);
  const auto instructions = [&](int launch) {
    return with[launch]["estimate"]["limits"]["instructions"].get<double>();
  };
  CHECK(instructions(1) > 1.8 * instructions(0));
  CHECK(with[0]["work"] == without[0]["work"]);
  CHECK(with[1]["global_load_requests"] == without[1]["global_load_requests"]);
  CHECK(without[0]["estimate"].is_null());
}

}  // namespace
