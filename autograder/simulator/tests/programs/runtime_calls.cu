// Pitched, pinned and managed memory, streams and events, limits, and error codes.
#include <cstring>
#include <thread>

#include "checks.cuh"

__global__ void increment(int* values) { ++values[blockIdx.x * blockDim.x + threadIdx.x]; }

__global__ void double_rows(char* image, size_t pitch) {
  reinterpret_cast<int*>(image + threadIdx.y * pitch)[threadIdx.x] *= 2;
}

__global__ void use_much_shared(int* out, int words) {
  extern __shared__ int much[];
  much[words - 1] = 3;
  *out = much[words - 1];
}

static void pitched() {
  int host[3][5] = {{}, {}, {1, 2, 3, 4, 5}};
  char* image = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&image, &pitch, sizeof host[0], 3);
  cudaMemcpy2D(image, pitch, host, sizeof host[0], sizeof host[0], 3, cudaMemcpyHostToDevice);
  double_rows<<<1, dim3(5, 3)>>>(image, pitch);
  cudaMemset2D(image, pitch, 0, sizeof(int), 3);
  cudaMemcpy2D(host, sizeof host[0], image, pitch, sizeof host[0], 3, cudaMemcpyDefault);
  EXPECT(pitch % 256 == 0 && host[2][4] == 10 && host[2][0] == 0);
  cudaFree(image);
}

static void streams() {
  const Array<int> device(128);
  int* pinned = nullptr;
  cudaMallocHost(&pinned, 128 * sizeof(int));
  std::memset(pinned, 0, 128 * sizeof(int));
  cudaStream_t lanes[2];
  cudaEvent_t done = nullptr;
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  for (int half = 0; half < 2; ++half) {
    cudaStreamCreateWithFlags(&lanes[half], cudaStreamNonBlocking);
    cudaMemcpyAsync(device.data() + 64 * half, pinned + 64 * half, 256, cudaMemcpyHostToDevice,
                    lanes[half]);
    increment<<<1, 64, 0, lanes[half]>>>(device.data() + 64 * half);
  }
  cudaEventRecord(done, lanes[0]);
  cudaStreamWaitEvent(lanes[1], done);
  cudaMemcpyAsync(pinned, device.data(), 512, cudaMemcpyDeviceToHost, lanes[1]);
  cudaLaunchHostFunc(
      lanes[1], [](void* data) { ++*static_cast<int*>(data); }, pinned);
  while (cudaStreamQuery(lanes[1]) == cudaErrorNotReady) {
  }
  EXPECT(pinned[0] == 2 && pinned[127] == 1);

  // A host function may tell the host that the stream has come so far.
  volatile bool told = false;
  cudaMemcpyAsync(pinned, device.data(), 512, cudaMemcpyDeviceToHost, lanes[1]);
  cudaLaunchHostFunc(
      lanes[1], [](void* flag) { *static_cast<volatile bool*>(flag) = true; },
      const_cast<bool*>(&told));
  while (!told) {
  }
  EXPECT(pinned[0] == 1);

  // The default stream takes turns with an ordinary one.
  cudaStream_t ordinary = nullptr;
  cudaStreamCreate(&ordinary);
  increment<<<1, 64, 0, ordinary>>>(device.data());
  increment<<<1, 64>>>(device.data());
  increment<<<1, 64, 0, ordinary>>>(device.data());
  increment<<<1, 64, 0, ordinary>>>(pinned);
  EXPECT(device.at(0) == 4 && pinned[63] == 2);

  float milliseconds = 0;
  EXPECT(cudaEventElapsedTime(&milliseconds, done, done) == cudaErrorInvalidResourceHandle);
  EXPECT(cudaGetLastError() == cudaErrorInvalidResourceHandle);
  for (cudaStream_t stream : {lanes[0], lanes[1], ordinary}) cudaStreamDestroy(stream);
  cudaEventDestroy(done);
  cudaFreeHost(pinned);
}

static void managed() {
  int* values = nullptr;
  cudaMallocManaged(&values, 64 * sizeof(int));
  std::sscanf("0 41", "%d %d", values, values + 1);  // the C library writes unseen
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  increment<<<1, 2>>>(values);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaPointerAttributes attributes{};
  cudaPointerGetAttributes(&attributes, values);
  EXPECT(values[1] == 42 && milliseconds > 0 && attributes.type == cudaMemoryTypeManaged);
  cudaFree(values);
}

static void limits_and_errors() {
  const Array<int> out(1024);
  cudaFuncSetAttribute(use_much_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  use_much_shared<<<1, 1, 65536>>>(out.data(), 16384);
  std::thread([&] { increment<<<1, 1024>>>(out.data()); }).join();
  EXPECT(out.at(0) == 4);

  cudaDeviceProp properties{};
  cudaGetDeviceProperties(&properties, 0);
  EXPECT(properties.maxThreadsPerBlock == 1024 && properties.sharedMemPerBlock == 49152);
  void* nothing = &properties;
  EXPECT(cudaMalloc(&nothing, 0) == cudaSuccess && nothing == nullptr &&
         cudaFree(nullptr) == cudaSuccess);
  EXPECT(cudaSetDevice(99) == cudaErrorInvalidDevice &&
         cudaPeekAtLastError() == cudaErrorInvalidDevice);
  EXPECT(std::strcmp(cudaGetErrorString(cudaGetLastError()), "invalid device ordinal") == 0);
  EXPECT(std::strcmp(cudaGetErrorName(cudaErrorIllegalAddress), "cudaErrorIllegalAddress") == 0);
}

int main() {
  pitched();
  streams();
  managed();
  limits_and_errors();
  return finish();
}
