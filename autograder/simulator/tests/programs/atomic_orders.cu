// libcu++'s atomics, semaphores and latches: their results, and the memory that they order.
#include <cuda/atomic>
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/std/atomic>

#include "checks.cuh"

template <class T>
using OnDevice = cuda::atomic_ref<T, cuda::thread_scope_device>;

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> count;
  cuda::atomic<float> sum;
  cuda::atomic<float> largest;
  cuda::atomic<short> least;
  cuda::atomic<unsigned char> wrapped;
  cuda::std::atomic<bool> seen;
  cuda::std::atomic<unsigned long long> bits;
  cuda::atomic<double*> next;
};

__global__ void add_up(Totals* all) {
  Totals& totals = *all;
  __shared__ cuda::atomic<int, cuda::thread_scope_block> in_block;
  if (threadIdx.x == 0) in_block.store(0);
  __syncthreads();
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  ++in_block;
  totals.sum.fetch_sub(0.5F, cuda::memory_order_relaxed);
  totals.largest.fetch_max(id);
  totals.least.fetch_min(-id, cuda::memory_order_relaxed);
  totals.wrapped += 3;
  totals.bits |= 1ULL << id % 40;
  totals.next++;
  if (id == 77) totals.seen = true;
  __syncthreads();
  if (threadIdx.x == 0) totals.count += in_block;
}

// Each block waits for the one before it, and passes on one more.
template <bool WithFences>
__global__ void relay(int* values, int* flags) {
  const int block = blockIdx.x;
  if (threadIdx.x == 0 && block > 0) {
    OnDevice<int>(flags[block - 1])
        .wait(0, WithFences ? cuda::memory_order_relaxed : cuda::memory_order_acquire);
    if (WithFences)
      cuda::atomic_thread_fence(cuda::memory_order_acquire, cuda::thread_scope_device);
  }
  __syncthreads();
  const int at = block * blockDim.x + threadIdx.x;
  values[at] = block == 0 ? 1 : values[block * blockDim.x - 1 - threadIdx.x] + 1;
  __syncthreads();
  if (threadIdx.x != 1) return;
  if (WithFences) cuda::std::atomic_thread_fence(cuda::std::memory_order_release);
  OnDevice<int>(flags[block])
      .store(1, WithFences ? cuda::memory_order_relaxed : cuda::memory_order_release);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);
__device__ cuda::std::atomic_flag busy;

__global__ void count_under_locks(int* counts, int* lock) {
  if (threadIdx.x % 64 != 0) return;
  for (int seen = 0; !OnDevice<int>(*lock).compare_exchange_weak(
           seen, 1, cuda::memory_order_acquire, cuda::memory_order_relaxed);)
    seen = 0;
  ++counts[0];
  OnDevice<int>(*lock).store(0, cuda::memory_order_release);
  turn.acquire();
  ++counts[1];
  turn.release();
  while (busy.test_and_set()) {
  }
  ++counts[2];
  busy.clear();
}

// The last block to take a ticket adds up, and resets the counter.
__global__ void last_block_adds(int* parts, int* tickets) {
  parts[blockIdx.x] = blockIdx.x;
  if (OnDevice<int>(*tickets).fetch_add(1, cuda::memory_order_acq_rel) + 1 != gridDim.x) return;
  for (int i = 1; i < gridDim.x; ++i) parts[0] += parts[i];
  *tickets = 0;
}

__global__ void mirror_after_latch() {
  using Latch = cuda::latch<cuda::thread_scope_block>;
  __shared__ alignas(Latch) char bytes[sizeof(Latch)];
  __shared__ int cells[64];
  if (threadIdx.x == 0) new (bytes) Latch(64);
  __syncthreads();
  cells[threadIdx.x] = threadIdx.x;
  reinterpret_cast<Latch*>(bytes)->arrive_and_wait();
  EXPECT(cells[63 - threadIdx.x] == 63 - threadIdx.x);
}

// A block's scope is enough to reach the thread that tells the device, even after that block ends.
__global__ void pass_on(int* message) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> written;
  if (threadIdx.x == 0) written = 0;
  __syncthreads();
  if (blockIdx.x == 0 && threadIdx.x == 32) {
    message[1] = 42;
    written = 1;
  } else if (blockIdx.x == 0 && threadIdx.x == 0) {
    written.wait(0);
    OnDevice<int>(message[0]).store(1);
  } else if (threadIdx.x == 0) {
    OnDevice<int>(message[0]).wait(0);
    EXPECT(message[1] == 42);
  }
}

__global__ void tell_host(int* message) {
  message[1] = 42;
  cuda::atomic_ref<int>(message[0]).store(1, cuda::memory_order_release);
}

int main() {
  static double numbers[2048];
  Totals* all = nullptr;
  cudaMallocManaged(&all, sizeof(Totals));
  Totals& totals = *new (all) Totals{};
  totals.next = numbers;
  add_up<<<16, 128>>>(all);
  cudaDeviceSynchronize();
  EXPECT(totals.count == 2048 && totals.sum == -1024 && totals.largest == 2047);
  EXPECT(totals.least == -2047 && totals.wrapped == 0 && totals.seen);
  EXPECT(totals.bits == (1ULL << 40) - 1 && totals.next == numbers + 2048);
  EXPECT(cuda::std::atomic_exchange(&totals.seen, false) && !totals.seen.load());
  bool seen = true;
  EXPECT(!cuda::std::atomic_compare_exchange_strong(&totals.seen, &seen, true) && !seen);
  cudaFree(all);

  const Array<int> values(16 * 128);
  const Array<int> flags(32);
  relay<false><<<16, 128>>>(values.data(), flags.data());
  EXPECT(values.at(2047) == 16);
  relay<true><<<12, 128>>>(values.data(), flags.data() + 16);
  EXPECT(values.at(12 * 128 - 1) == 12);

  const Array<int> counts(4);
  count_under_locks<<<8, 256>>>(counts.data(), counts.data() + 3);
  EXPECT(counts.at(0) == 32 && counts.at(1) == 32 && counts.at(2) == 32);
  last_block_adds<<<20, 1>>>(values.data(), counts.data() + 3);
  EXPECT(values.at(0) == 190 && counts.at(3) == 0);
  mirror_after_latch<<<2, 64>>>();
  const Array<int> passed(2);
  pass_on<<<32, 64>>>(passed.data());

  int* message = nullptr;
  cudaMallocHost(&message, 2 * sizeof(int));
  message[0] = 0;
  tell_host<<<1, 1>>>(message);
  while (cuda::atomic_ref<int>(message[0]).load(cuda::memory_order_acquire) == 0) {
  }
  EXPECT(message[1] == 42);
  cudaFreeHost(message);
  return finish();
}
