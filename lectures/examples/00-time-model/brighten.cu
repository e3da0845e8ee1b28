// Brightens a picture in four ways, each of which runs into another limit.
#include <cstdio>
#include <gpulab/gpulab.hpp>
#include <vector>

constexpr int side = 1024;
constexpr int n = side * side;
constexpr int block_size = 256;

__global__ void by_rows(const float* in, float* out) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  out[i] = in[i] + 1;
}

__global__ void by_columns(const float* in, float* out) {
  const int thread = blockIdx.x * block_size + threadIdx.x;
  const int i = thread % side * side + thread / side;
  out[i] = in[i] + 1;
}

__global__ void tiny_blocks(const float* in, float* out) {
  const int i = blockIdx.x * 8 + threadIdx.x;
  out[i] = in[i] + 1;
}

__global__ void one_block(const float* in, float* out) {
  for (int i = threadIdx.x; i < n; i += block_size) out[i] = in[i] + 1;
}

int main() {
  const gpulab::DeviceBuffer<float> in(std::vector<float>(n, 2));
  int wrong = 0;
  const auto try_kernel = [&](auto launch) {
    gpulab::DeviceBuffer<float> out(n);
    launch(in.data(), out.data());
    gpulab::check_launch();
    wrong += out.to_vector() == std::vector<float>(n, 3) ? 0 : 1;
  };
  try_kernel([](auto... both) { by_rows<<<n / block_size, block_size>>>(both...); });
  try_kernel([](auto... both) { by_columns<<<n / block_size, block_size>>>(both...); });
  try_kernel([](auto... both) { tiny_blocks<<<n / 8, 8>>>(both...); });
  try_kernel([](auto... both) { one_block<<<1, block_size>>>(both...); });
  std::printf("%d wrong results from four kernels\n", wrong);
  return wrong == 0 ? 0 : 1;
}
