// Task 5: chunks take turns in several streams, so that one is copied while another is computed.
#include <algorithm>
#include <array>
#include <gpulab/gpulab.hpp>
#include <gpulab/owned.hpp>

#include "memory_access.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel for one chunk. It needs one sample more than it makes changes.
constexpr int block_size = 256;
constexpr int stream_count = 4;  // one each to upload, compute and download, and one to spare

using Stream = gpulab::Owned<cudaStream_t, cudaStreamDestroy>;

__global__ void differences_kernel(const float* samples, float* changes, int n) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < n) changes[i] = samples[i + 1] - samples[i];
}
// END SOLUTION

}  // namespace

void differences(const float* samples, float* changes, int n, float* workspace,
                 int workspace_size) {
  // BEGIN SOLUTION
  //| // TODO: pass the samples through the workspace in chunks, with several streams at work at
  //| // once. Return only when all of `changes` has arrived. Delete the next line.
  //| gpulab::not_started();
  std::array<Stream, stream_count> streams;
  for (Stream& stream : streams) gpulab::check(cudaStreamCreate(stream.put()));

  // Each stream has two buffers of its own. It runs its work in order, so a chunk has left them
  // before that stream's next chunk comes in.
  const int buffer_size = workspace_size / (2 * stream_count) / 32 * 32;  // keeps them aligned
  const int chunk_size = buffer_size - 32;  // leaves room for the extra sample

  for (int first = 0; first < n; first += chunk_size) {
    const int count = std::min(chunk_size, n - first);
    const int turn = first / chunk_size % stream_count;
    cudaStream_t stream = streams[turn];
    float* in = workspace + 2 * turn * buffer_size;
    float* out = in + buffer_size;

    gpulab::check(cudaMemcpyAsync(in, samples + first, (count + 1) * sizeof(float),
                                  cudaMemcpyHostToDevice, stream));
    const int blocks = gpulab::ceil_div(count, block_size);
    differences_kernel<<<blocks, block_size, 0, stream>>>(in, out, count);
    gpulab::check_launch();
    gpulab::check(cudaMemcpyAsync(changes + first, out, count * sizeof(float),
                                  cudaMemcpyDeviceToHost, stream));
  }
  for (const Stream& stream : streams) gpulab::check(cudaStreamSynchronize(stream));
  // END SOLUTION
}
