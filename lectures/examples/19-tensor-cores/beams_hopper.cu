// Listens in 256 directions, with TMA and wgmma. It needs an H100 or H200, and nvcc needs
// -gencode arch=compute_90a,code=sm_90a.
#include <cstdio>
#include <gpulab/hopper.hpp>

#include "recording.hpp"

namespace ptx = gpulab::ptx;

constexpr int beams = 256;
constexpr int frames = 2 * batch_frames;

// A block is one warpgroup, and takes one batch. Here `weights` has a row for each microphone.
__global__ void listen_to_batch(const __grid_constant__ CUtensorMap samples,
                                const __grid_constant__ CUtensorMap weights, float* heard) {
  __shared__ __align__(1024) half a[batch_frames][microphones];
  __shared__ __align__(1024) half b[beams / 64][microphones][64];
  __shared__ ptx::Mbarrier loaded;
  const int top = blockIdx.x * batch_frames;

  if (threadIdx.x == 0) {
    ptx::mbarrier_init(loaded, 1);
    ptx::fence_proxy_async();
    ptx::mbarrier_arrive_expect_tx(loaded, sizeof a + sizeof b);
    ptx::tma_load(a, samples, top, 0, loaded);
    for (int box = 0; box < beams / 64; ++box) ptx::tma_load(b[box], weights, 0, 64 * box, loaded);
  }
  __syncthreads();  // or a thread could wait at a barrier that is not set up
  ptx::mbarrier_wait(loaded, 0);

  float sums[128] = {};
  ptx::wgmma_fence();
#pragma unroll
  for (int mic = 0; mic < microphones; mic += 16) {
    ptx::wgmma_m64n256k16(sums, ptx::descriptor(&a[0][mic]),
                          ptx::descriptor(b[0][mic], sizeof b[0]));
  }
  ptx::wgmma_commit_group();
  ptx::wgmma_wait_group<0>(sums);

  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < 128; ++i) {
    const int frame = top + threadIdx.x / 32 * 16 + lane / 4 + i % 4 / 2 * 8;
    heard[frame * beams + i / 4 * 8 + lane % 4 * 2 + i % 2] = sums[i];
  }
}

int main() {
  const std::vector<half> recording = made_up(frames * microphones, 7);
  const std::vector<half> steering = made_up(microphones * beams, 5);
  const gpulab::DeviceBuffer<half> samples(recording);
  const gpulab::DeviceBuffer<half> weights(steering);
  gpulab::DeviceBuffer<float> heard(frames * beams);
  listen_to_batch<<<frames / batch_frames, 128>>>(
      ptx::make_tensor_map(samples.data(), frames, microphones, batch_frames),
      ptx::make_tensor_map(weights.data(), microphones, beams, microphones), heard.data());
  gpulab::check_launch();
  const int wrong = count_wrong(heard, recording, beams,
                                [&](int mic, int beam) { return steering[mic * beams + beam]; });
  std::printf("%d wrong results\n", wrong);
  return wrong == 0 ? 0 : 1;
}
