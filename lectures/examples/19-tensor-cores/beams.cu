// Listens in 16 directions with 64 microphones. Each direction, or beam, is a weighted sum of them.
// It needs compute capability 8.0.
#include <mma.h>

#include <cstdio>
#include <gpulab/ampere.hpp>

#include "recording.hpp"

namespace ptx = gpulab::ptx;
namespace wmma = nvcuda::wmma;

constexpr int beams = 16;
constexpr int block_size = 128;  // four warps, each with 16 frames of a batch
constexpr int batches = 8;       // for each block
constexpr int blocks = 2;
constexpr int frames = blocks * batches * batch_frames;

// `samples` has a row for each frame, `weights` one for each beam, and `heard` one for each frame.

__global__ void with_wmma(const half* samples, const half* weights, float* heard) {
  const int frame = 16 * ((blockIdx.x * block_size + threadIdx.x) / 32);
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0);
  for (int mic = 0; mic < microphones; mic += 16) {
    wmma::load_matrix_sync(a, &samples[frame * microphones + mic], microphones);
    wmma::load_matrix_sync(b, &weights[mic], microphones);
    wmma::mma_sync(sums, a, b, sums);
  }
  wmma::store_matrix_sync(&heard[frame * beams], sums, beams, wmma::mem_row_major);
}

template <bool is_swizzled>
struct Batch {
  alignas(16) half samples[batch_frames][microphones];

  __device__ half* at(int frame, int mic) {
    return &samples[frame][is_swizzled ? mic ^ (frame % 8 * 8) : mic];
  }

  __device__ void start_copy(const half* recording, int batch) {
    const half* from = recording + (blockIdx.x * batches + batch) * batch_frames * microphones;
    for (int i = 8 * threadIdx.x; i < batch_frames * microphones; i += 8 * block_size) {
      ptx::cp_async_16(at(i / microphones, i % microphones), from + i, true);
    }
  }

  __device__ void listen(const half* weights, float* heard, int batch) {
    const int lane = threadIdx.x % 32;
    const int top = threadIdx.x / 32 * 16;
    heard += ((blockIdx.x * batches + batch) * batch_frames + top) * beams;
    for (int beam = 0; beam < beams; beam += 8) {
      float sums[4] = {};
      for (int mic = 0; mic < microphones; mic += 16) {
        unsigned a[4];
        ptx::ldmatrix_x4(a, at(top + lane % 16, mic + lane / 16 * 8));
        const half* b = &weights[(beam + lane / 4) * microphones + mic + lane % 4 * 2];
        ptx::mma_m16n8k16(sums, a, two_halves(b), two_halves(b + 8));
      }
      for (int i = 0; i < 4; ++i) {
        heard[(lane / 4 + i / 2 * 8) * beams + beam + lane % 4 * 2 + i % 2] = sums[i];
      }
    }
  }

  __device__ static unsigned two_halves(const half* first) {
    return *reinterpret_cast<const unsigned*>(first);
  }
};

template <bool is_swizzled>
__device__ void copy_then_listen(const half* samples, const half* weights, float* heard) {
  __shared__ Batch<is_swizzled> stage;
  for (int batch = 0; batch < batches; ++batch) {
    stage.start_copy(samples, batch);
    ptx::cp_async_commit_group();
    ptx::cp_async_wait_group<0>();
    __syncthreads();  // or a warp could read what another's copy has yet to bring
    stage.listen(weights, heard, batch);
    __syncthreads();  // or the next copy could overwrite what a warp still reads
  }
}

__global__ void plain(const half* samples, const half* weights, float* heard) {
  copy_then_listen<false>(samples, weights, heard);
}

__global__ void swizzled(const half* samples, const half* weights, float* heard) {
  copy_then_listen<true>(samples, weights, heard);
}

__global__ void pipelined(const half* samples, const half* weights, float* heard) {
  constexpr int stages = 3;
  __shared__ Batch<true> ring[stages];
  const auto start = [&](int batch) {
    if (batch < batches) ring[batch % stages].start_copy(samples, batch);
    ptx::cp_async_commit_group();  // even an empty one, so that the wait below counts right
  };
  for (int batch = 0; batch < stages - 1; ++batch) start(batch);
  for (int batch = 0; batch < batches; ++batch) {
    ptx::cp_async_wait_group<stages - 2>();
    __syncthreads();  // All copies of this batch are here, and all warps have left the last one.
    start(batch + stages - 1);
    ring[batch % stages].listen(weights, heard, batch);
  }
}

int main() {
  const std::vector<half> recording = made_up(frames * microphones, 7);
  const std::vector<half> steering = made_up(beams * microphones, 5);
  const gpulab::DeviceBuffer<half> samples(recording);
  const gpulab::DeviceBuffer<half> weights(steering);
  int wrong = 0;
  const auto try_kernel = [&](auto launch) {
    gpulab::DeviceBuffer<float> heard(frames * beams);
    launch(samples.data(), weights.data(), heard.data());
    gpulab::check_launch();
    wrong += count_wrong(heard, recording, beams,
                         [&](int mic, int beam) { return steering[beam * microphones + mic]; });
  };
  try_kernel([](auto... all) { with_wmma<<<frames / batch_frames, block_size>>>(all...); });
  try_kernel([](auto... all) { plain<<<blocks, block_size>>>(all...); });
  try_kernel([](auto... all) { swizzled<<<blocks, block_size>>>(all...); });
  try_kernel([](auto... all) { pipelined<<<blocks, block_size>>>(all...); });
  std::printf("%d wrong results from four kernels\n", wrong);
  return wrong == 0 ? 0 : 1;
}
