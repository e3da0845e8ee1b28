// The total probability of each row, where every number is the logarithm of a probability.
// from_pytorch.py loads this file as a library.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cmath>
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

#include "log_add.cuh"

namespace cg = cooperative_groups;

constexpr int team_size = 16;  // the threads that share a row
constexpr int block_size = 128;

__global__ void direct(const float* logs, float* totals, int rows, int cols) {
  const auto team = cg::tiled_partition<team_size>(cg::this_thread_block());
  const int row = blockIdx.x * team.meta_group_size() + team.meta_group_rank();
  if (row >= rows) return;

  float sum = 0;
  for (int c = team.thread_rank(); c < cols; c += team.size()) sum += expf(logs[row * cols + c]);
  sum = cg::reduce(team, sum, cg::plus<float>());
  if (team.thread_rank() == 0) totals[row] = logf(sum);
}

__global__ void shifted(const float* logs, float* totals, int rows, int cols) {
  const auto team = cg::tiled_partition<team_size>(cg::this_thread_block());
  const int row = blockIdx.x * team.meta_group_size() + team.meta_group_rank();
  if (row >= rows) return;
  const float* mine = &logs[row * cols];

  float top = -INFINITY;
  for (int c = team.thread_rank(); c < cols; c += team.size()) top = fmaxf(top, mine[c]);
  top = cg::reduce(team, top, cg::greater<float>());

  float sum = 0;
  for (int c = team.thread_rank(); c < cols; c += team.size()) sum += expf(mine[c] - top);
  sum = cg::reduce(team, sum, cg::plus<float>());
  if (team.thread_rank() == 0) totals[row] = top + logf(sum);
}

__global__ void online(const float* logs, float* totals, int rows, int cols) {
  const auto team = cg::tiled_partition<team_size>(cg::this_thread_block());
  const int row = blockIdx.x * team.meta_group_size() + team.meta_group_rank();
  if (row >= rows) return;

  float total = -INFINITY;
  for (int c = team.thread_rank(); c < cols; c += team.size()) {
    total = log_add(total, logs[row * cols + c]);
  }
  total = cg::reduce(team, total, log_add);
  if (team.thread_rank() == 0) totals[row] = total;
}

int blocks_for(int rows) { return (rows - 1) / (block_size / team_size) + 1; }

/// Returns null, or the text of an error.
extern "C" const char* log_sum_exp(const float* logs, float* totals, int rows, int cols,
                                   cudaStream_t stream) {
  if (rows > 0) online<<<blocks_for(rows), block_size, 0, stream>>>(logs, totals, rows, cols);
  const cudaError_t code = cudaGetLastError();
  return code == cudaSuccess ? nullptr : cudaGetErrorString(code);
}

int main() {
  constexpr int rows = 64;
  constexpr int cols = 256;
  std::vector<float> host;
  for (int i = 0; i < rows * cols; ++i) host.push_back(-1000 - i % 4);
  const double expected = -1000 + std::log(64 * (1 + std::exp(-1) + std::exp(-2) + std::exp(-3)));

  const gpulab::DeviceBuffer<float> logs(host);
  gpulab::DeviceBuffer<float> totals(rows);
  const auto is_right = [&](const char* name) {
    gpulab::check_launch();
    const float last = totals.to_vector().back();
    std::printf("%-8s %.3f\n", name, last);
    return std::abs(last - expected) < 1e-3;
  };
  direct<<<blocks_for(rows), block_size>>>(logs.data(), totals.data(), rows, cols);
  if (is_right("direct")) return 1;
  shifted<<<blocks_for(rows), block_size>>>(logs.data(), totals.data(), rows, cols);
  if (!is_right("shifted")) return 1;
  if (log_sum_exp(logs.data(), totals.data(), rows, cols, nullptr) != nullptr) return 1;
  return is_right("online") ? 0 : 1;
}
