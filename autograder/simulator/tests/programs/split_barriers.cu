// cuda::barrier, cuda::pipeline and cuda::memcpy_async, and the C functions for a barrier.
#include <cooperative_groups.h>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "checks.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

constexpr int width = 128;
constexpr int rows = 5;

__device__ void expect_column_sum(int sum, int column) {
  EXPECT(sum == rows * column + width * rows * (rows - 1) / 2);
}

// Half of the threads leave after each round.
__global__ void halve() {
  __shared__ Barrier barrier;
  __shared__ int cells[width];
  if (threadIdx.x == 0) init(&barrier, width);
  __syncthreads();
  cells[threadIdx.x] = threadIdx.x;
  for (int half = width / 2; half > 0; half /= 2) {
    if (threadIdx.x >= half) return barrier.arrive_and_drop();
    auto token = barrier.arrive();
    // NOLINTNEXTLINE(performance-move-const-arg)
    barrier.wait(cuda::std::move(token));
    cells[threadIdx.x] += cells[threadIdx.x + half];
  }
  EXPECT(cells[0] == width * (width - 1) / 2);
}

struct AddEnds {
  int* cells;
  __device__ void operator()() const { cells[width] += cells[0] + cells[width - 1]; }
};

__global__ void complete_phases() {
  using Completing = cuda::barrier<cuda::thread_scope_block, AddEnds>;
  __shared__ alignas(Completing) char bytes[sizeof(Completing)];
  __shared__ int cells[width + 1];
  if (threadIdx.x == 0) {
    new (bytes) Completing(width, AddEnds{cells});
    cells[width] = 0;
  }
  __syncthreads();
  for (int round = 0; round < 3; ++round) {
    cells[threadIdx.x] = threadIdx.x;
    reinterpret_cast<Completing*>(bytes)->arrive_and_wait();
  }
  EXPECT(cells[width] == 3 * (width - 1));
}

__global__ void copy_with_barrier(const int* in) {
  __shared__ Barrier barrier;
  __shared__ alignas(16) int stage[width];
  const auto block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, width);
  block.sync();
  int sum = 0;
  for (int row = 0; row < rows; ++row) {
    if (row % 2 == 0) {
      cuda::memcpy_async(block, stage, in + row * width, cuda::aligned_size_t<16>(sizeof stage),
                         barrier);
    } else {
      cuda::memcpy_async(stage + threadIdx.x, in + row * width + threadIdx.x, sizeof(int), barrier);
    }
    barrier.arrive_and_wait();
    sum += stage[width - 1 - threadIdx.x];
    barrier.arrive_and_wait();
  }
  expect_column_sum(sum, width - 1 - threadIdx.x);
}

__global__ void copy_with_functions(const int* in) {
  __shared__ __mbarrier_t barrier;
  __shared__ int stage[width];
  if (threadIdx.x == 0) __mbarrier_init(&barrier, width);
  __syncthreads();
  __pipeline_memcpy_async(stage + threadIdx.x, in + threadIdx.x, sizeof(int));
  __pipeline_arrive_on(&barrier);
  const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
  while (!__mbarrier_test_wait(&barrier, token)) {
  }
  EXPECT(stage[width - 1 - threadIdx.x] == width - 1 - threadIdx.x);
}

__global__ void own_pipeline(const int* in) {
  __shared__ int stages[2][width];
  auto queue = cuda::make_pipeline();
  int sum = 0;
  for (int row = 0, fetched = 0; row < rows; ++row) {
    for (; fetched < rows && fetched < row + 2; ++fetched) {
      queue.producer_acquire();
      cuda::memcpy_async(&stages[fetched % 2][threadIdx.x], in + fetched * width + threadIdx.x,
                         sizeof(int), queue);
      queue.producer_commit();
    }
    queue.consumer_wait();
    sum += stages[row % 2][threadIdx.x];
    queue.consumer_release();
  }
  expect_column_sum(sum, threadIdx.x);
}

// One warp produces, and the others consume.
__global__ void split_pipeline(const int* in) {
  __shared__ int stages[2][width];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const bool produces = threadIdx.x >= width;
  auto queue = cuda::make_pipeline(
      block, &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  int sum = 0;
  for (int row = 0; row < rows; ++row) {
    if (produces) {
      queue.producer_acquire();
      cuda::memcpy_async(warp, stages[row % 2], in + row * width, sizeof stages[0], queue);
      queue.producer_commit();
    } else {
      queue.consumer_wait();
      sum += stages[row % 2][threadIdx.x];
      queue.consumer_release();
    }
  }
  if (!produces) expect_column_sum(sum, threadIdx.x);
}

__device__ cuda::barrier<cuda::thread_scope_device> across_blocks;
__global__ void prepare(int threads) { init(&across_blocks, threads); }
__global__ void mirror_grid(int* values) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  const int opposite = gridDim.x * blockDim.x - 1 - at;
  values[at] = at;
  across_blocks.arrive_and_wait();
  EXPECT(values[opposite] == opposite);
}

int main() {
  const Array<int> in(rows * width, 0, 1);
  halve<<<16, width>>>();
  complete_phases<<<2, width>>>();
  copy_with_barrier<<<16, width>>>(in.data());
  copy_with_functions<<<2, width>>>(in.data());
  own_pipeline<<<2, width>>>(in.data());
  split_pipeline<<<16, width + 32>>>(in.data());
  const Array<int> values(2048);
  prepare<<<1, 1>>>(2048);
  mirror_grid<<<8, 256>>>(values.data());
  return finish();
}
