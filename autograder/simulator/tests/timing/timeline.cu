// Prints the microseconds of copies and kernels in one stream and in two, as events measure them.
#include <cstdio>
#include <vector>

constexpr int bytes = 32'000'000;

__global__ void wait(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) continue;
}

__global__ void read_clock(long long* reading) { *reading = clock64(); }

template <typename Work>
void time(const char* name, Work work) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  work();
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  std::printf("%s,%f\n", name, 1000 * milliseconds);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
}

int main() {
  char* host = nullptr;
  char* device = nullptr;
  long long* readings = nullptr;
  cudaMallocHost(&host, 2 * bytes);
  cudaMalloc(&device, 2 * bytes);
  cudaMallocManaged(&readings, 2 * sizeof(long long));
  const std::vector<char> pageable(bytes);
  cudaStream_t one = nullptr;
  cudaStream_t two = nullptr;
  cudaStreamCreate(&one);
  cudaStreamCreate(&two);
  const auto up = [&](int at, cudaStream_t stream) {
    cudaMemcpyAsync(device + at, host + at, bytes, cudaMemcpyHostToDevice, stream);
  };
  const auto down = [&](int at, cudaStream_t stream) {
    cudaMemcpyAsync(host + at, device + at, bytes, cudaMemcpyDeviceToHost, stream);
  };

  time("upload", [&] { up(0, one); });
  time("pageable upload", [&] { cudaMemcpy(device, pageable.data(), bytes, cudaMemcpyDefault); });
  time("two uploads in two streams", [&] { up(0, one), up(bytes, two); });
  time("both ways in one stream", [&] { up(0, one), down(bytes, one); });
  time("both ways in two streams", [&] { up(0, one), down(bytes, two); });
  time("waiting for 1980000 cycles", [] { wait<<<1, 64>>>(1'980'000); });
  time("two waits in two streams", [&] {
    for (cudaStream_t stream : {one, two}) wait<<<1, 1, 0, stream>>>(1'980'000);
  });
  read_clock<<<1, 1, 0, one>>>(readings);
  up(0, one);
  read_clock<<<1, 1, 0, one>>>(readings + 1);
  cudaDeviceSynchronize();
  std::printf("cycles between two launches,%lld\n", readings[1] - readings[0]);

  for (cudaStream_t stream : {one, two}) cudaStreamDestroy(stream);
  cudaFree(readings);
  cudaFree(device);
  cudaFreeHost(host);
}
