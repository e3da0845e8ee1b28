// Waits by polling, stream-ordered memory, memsets, limits, and the codes of refused calls.
#include <string>

#include "checks.cuh"

__device__ int launches = 7;

__global__ void increment(int* value) { ++*value; }
__global__ void count_launch() { ++launches; }
__global__ void take_from_heap(size_t bytes, int* got) {
  void* memory = malloc(bytes);
  *got = memory != nullptr;
  free(memory);
}

static bool fails_with(cudaError_t wanted, cudaError_t result) {
  return result == wanted && cudaGetLastError() == wanted;
}

static void limits() {
  size_t stack = 0;
  size_t heap = 0;
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
  EXPECT(stack == 1024 && heap == 8 << 20);
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  const Array<int> got(2);
  take_from_heap<<<1, 1>>>(16 << 20, got.data());
  take_from_heap<<<1, 1>>>(64 << 20, got.data() + 1);
  EXPECT(stack == 4096 && got.at(0) == 1 && got.at(1) == 0);
}

static void polling() {
  int* value = nullptr;
  cudaMallocHost(&value, sizeof(int));
  *value = 0;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  increment<<<1, 1>>>(value);
  cudaEventRecord(stop);
  while (cudaEventQuery(stop) == cudaErrorNotReady) continue;
  float milliseconds = 0;
  EXPECT(*value == 1 && cudaEventElapsedTime(&milliseconds, start, stop) == cudaSuccess);
  increment<<<1, 1>>>(value);
  while (cudaStreamQuery(nullptr) != cudaSuccess) continue;
  EXPECT(*value == 2 && cudaStreamQuery(nullptr) == cudaSuccess);
  EXPECT(cudaGetLastError() == cudaSuccess);

  // A copy from pageable memory begins with a wait for its stream.
  const Array<int> other(1);
  increment<<<1, 1>>>(value);
  cudaMemcpy(other.data(), &milliseconds, sizeof(int), cudaMemcpyHostToDevice);
  EXPECT(*value == 3);
  cudaFreeHost(value);
}

static void stream_ordered_memory() {
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEvent_t cleared = nullptr;
  cudaEventCreate(&cleared);
  int* value = nullptr;
  int host = 0;
  cudaMallocAsync(&value, sizeof(int), streams[0]);
  cudaMemsetAsync(value, 0, sizeof(int), streams[0]);
  cudaEventRecord(cleared, streams[0]);
  cudaStreamWaitEvent(streams[1], cleared);
  increment<<<1, 1, 0, streams[1]>>>(value);
  cudaMemcpyAsync(&host, value, sizeof(int), cudaMemcpyDeviceToHost, streams[1]);
  cudaFreeAsync(value, streams[1]);
  cudaStreamSynchronize(streams[1]);
  EXPECT(host == 1);
}

template <class T, class Value>
static T filled_with(Value value) {
  const Array<T> cell(1);
  cudaMemset(cell.data(), value, sizeof(T));
  return cell.at(0);
}

static void memsets() {
  EXPECT(filled_with<float>(0.0F) == 0 && filled_with<long long>(-1) == -1);
  EXPECT(filled_with<int>(0xff) == -1 && filled_with<unsigned>(0xFFFFFFFF) == ~0U);
  EXPECT(filled_with<int>(0x7f) == 0x7f7f7f7f && filled_with<short>(0x7f7f) == 0x7f7f);
  EXPECT(filled_with<int>(0x3f3f3f3f) == 0x3f3f3f3f && filled_with<int>(0x3f) == 0x3f3f3f3f);
  EXPECT(filled_with<char>(1) == 1 && filled_with<unsigned char>(true) == 1);
  const Array<int> word(1);
  cudaMemset(word.data(), 0x11, sizeof(int));
  EXPECT(word.at(0) == 0x11111111);
}

static void host_buffers() {
  const Array<char> bytes(4096);
  const auto fill = [&](void* to, size_t size) {
    return cudaMemcpy(to, bytes.data(), size, cudaMemcpyDeviceToHost) == cudaSuccess;
  };
  std::vector<char> growing;
  for (int i = 0; i < 20; ++i) {
    growing.push_back(1);
    EXPECT(fill(growing.data(), growing.size()));
  }
  growing.erase(growing.begin());
  growing.insert(growing.end(), 5, 2);
  EXPECT(fill(growing.data(), 24));
  void* resized = realloc(malloc(10), 100);
  EXPECT(fill(resized, 100));
  free(resized);
  std::string text(100, 'x');
  text.append(3000, 'y');  // the C++ library's own code moves it
  EXPECT(fill(text.data(), text.size()));
  EXPECT(cudaMemcpy2D(bytes.data(), 0, text.data(), 0, 32, 1, cudaMemcpyDefault) == cudaSuccess);
}

static void refusals() {
  std::vector<char> host(4096, 1);
  EXPECT(fails_with(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(host.data())));
  EXPECT(cudaHostRegister(host.data(), host.size(), 0) == cudaSuccess);
  EXPECT(fails_with(cudaErrorHostMemoryAlreadyRegistered,
                    cudaHostRegister(host.data(), host.size(), 0)));
  cudaPointerAttributes attributes{};
  cudaPointerGetAttributes(&attributes, host.data());
  cudaMemset(host.data(), 0, 64);
  cudaDeviceSynchronize();
  EXPECT(attributes.type == cudaMemoryTypeHost && host[63] == 0 && host[64] == 1);
  cudaHostUnregister(host.data());

  void* memory = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  EXPECT(fails_with(cudaErrorInvalidValue, cudaMallocManaged(&memory, 64, 0)));
  EXPECT(fails_with(cudaErrorInvalidValue, cudaHostAlloc(&memory, 64, 0x100)));
  EXPECT(fails_with(cudaErrorInvalidValue, cudaStreamCreateWithFlags(&stream, 7)));
  EXPECT(fails_with(cudaErrorInvalidValue, cudaEventCreateWithFlags(&event, 0x100)));
  EXPECT(fails_with(
      cudaErrorInvalidValue,
      cudaFuncSetAttribute(increment, cudaFuncAttributePreferredSharedMemoryCarveout, 500)));
  int blocks = -1;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, increment, 32, 60000);
  EXPECT(blocks == 0);
}

__global__ void use_both_kinds(int* out) {
  __shared__ int fixed[6000];
  extern __shared__ int extra[];
  fixed[threadIdx.x] = 1;
  extra[threadIdx.x] = 2;
  __syncthreads();
  out[threadIdx.x] = fixed[1 - threadIdx.x] + extra[1 - threadIdx.x];
}

static void shared_limit() {
  const Array<int> out(2);
  cudaFuncSetAttribute(use_both_kinds, cudaFuncAttributeMaxDynamicSharedMemorySize, 32768);
  use_both_kinds<<<1, 2, 32768>>>(out.data());
  EXPECT(out.at(0) == 3);
  EXPECT(fails_with(cudaErrorInvalidValue,
                    cudaFuncSetAttribute(use_both_kinds,
                                         cudaFuncAttributeMaxDynamicSharedMemorySize, 227 * 1024)));
}

static void reset() {
  count_launch<<<1, 1>>>();
  cudaDeviceReset();
  int seen = 0;
  cudaMemcpyFromSymbol(&seen, launches, sizeof seen);
  EXPECT(seen == 7);
}

int main() {
  limits();
  polling();
  stream_ordered_memory();
  memsets();
  host_buffers();
  refusals();
  shared_limit();
  reset();
  return finish();
}
