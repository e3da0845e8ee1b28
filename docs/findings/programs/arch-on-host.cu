#if __CUDA_ARCH__ >= 700
constexpr int width = 64;
#else
constexpr int width = 32;
#endif

__managed__ int labels[128];

__global__ void label() { labels[blockIdx.x * width + threadIdx.x] = 1; }

int main() {
  label<<<128 / width, width>>>();
  cudaDeviceSynchronize();
}
