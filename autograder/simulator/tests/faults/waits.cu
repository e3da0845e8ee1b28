// clang-format off
// Calls that look as if they wait for the device, and do not.
#include <vector>
#include "cases.cuh"

static cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}
static cudaEvent_t mark(cudaStream_t stream = nullptr) {
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, stream);
  return event;
}
__managed__ int result;
__global__ void set(int* to) { *to = 1; }
__global__ void fetch(const int* from) { result = *from; }

CASE(elapsed_time) {
  cudaEvent_t start = mark();
  set<<<1, 1>>>(&result);
  float milliseconds;
  if (cudaEventElapsedTime(&milliseconds, start, mark()) != cudaErrorNotReady) return;
  printf("%d\n", result);  // FAULT elapsed_time: race "the host reads it"
}
CASE(event_query) {
  set<<<1, 1>>>(&result);
  cudaEventQuery(mark());
  printf("%d\n", result);  // FAULT event_query: race
}
CASE(stream_query) {
  cudaStream_t stream = new_stream();
  for (int i = 0; i < 10; ++i) { set<<<1, 1, 0, stream>>>(&result); cudaStreamQuery(stream); }
  printf("%d\n", result);  // FAULT stream_query: race
}
CASE(silent_host_function) {
  set<<<1, 1>>>(&result);
  cudaLaunchHostFunc(nullptr, [](void*) { volatile int own = 1; }, nullptr);
  printf("%d\n", result);  // FAULT silent_host_function: race
}
CASE(idle_stream) {
  cudaStream_t idle = new_stream();
  set<<<1, 1>>>(&result);
  cudaStreamSynchronize(idle);
  printf("%d\n", result);  // FAULT idle_stream: race
}

CASE(pageable_copy) {
  cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  int host = 1, *values;
  cudaMalloc(&values, 4);
  cudaMemcpy(values, &host, 4, cudaMemcpyHostToDevice);  // FAULT pageable_copy: race "cudaMemcpy can return before"
  fetch<<<1, 1, 0, stream>>>(values);
  cudaFree(values);
}
CASE(copy_before_stream) {
  const std::vector<int> host(1 << 16);
  int* values;
  cudaMalloc(&values, 4 << 16);
  cudaMemcpy(values, host.data(), 4 << 16, cudaMemcpyHostToDevice);  // FAULT copy_before_stream: race
  fetch<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(values + 60000);
  cudaFree(values);
}
CASE(memset_before_stream) {
  const Array<int> values(1);
  cudaMemset(values.data(), 0, 4);  // FAULT memset_before_stream: race "cudaMemset can return before"
  fetch<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(values.data());
}

CASE(use_before_allocation) {
  cudaStream_t first = new_stream(), second = new_stream();
  int* values;
  cudaMallocAsync(&values, 4, first);  // FAULT use_before_allocation: race "allocates it"
  set<<<1, 1, 0, second>>>(values);
  cudaDeviceSynchronize();
  cudaFree(values);
}
CASE(free_in_other_stream) {
  cudaStream_t first = new_stream(), second = new_stream();
  int* values;
  cudaMallocAsync(&values, 4, first);
  cudaMemsetAsync(values, 0, 4, first);
  cudaStreamSynchronize(first);
  fetch<<<1, 1, 0, first>>>(values);
  cudaFreeAsync(values, second);  // FAULT free_in_other_stream: race "only for its own stream"
}
CASE(plain_free) {
  int* values;
  cudaMallocAsync(&values, 4, nullptr);
  set<<<1, 1>>>(values);
  cudaFree(values);  // FAULT plain_free: race "cudaFree does not wait"
}
__global__ void count_up(int* total) { atomicAdd(total, 1); }
CASE(early_total) {
  int* total;
  cudaMallocManaged(&total, 4);
  *total = 0;
  count_up<<<1, 2>>>(total);
  printf("%d", *total);  // FAULT early_total: race "updates it atomically"
  cudaFree(total);
}
