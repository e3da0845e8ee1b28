// Correct ways for threads to share memory, none of which may look like a race.
#include "checks.cuh"

__device__ unsigned tickets;
__device__ int lock;

// Every thread writes and fences, and one takes the ticket. The last block adds up and resets.
__global__ void last_block(int* partial, int* total) {
  __shared__ bool is_last;
  partial[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!is_last) return;
  int sum = 0;
  for (unsigned i = threadIdx.x; i < gridDim.x * blockDim.x; i += blockDim.x) sum += partial[i];
  atomicAdd(total, sum);
  if (threadIdx.x == 0) tickets = 0;
}

__global__ void locked(int* total) {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(&lock, 0);
}

// Each block waits for the next, so they must be resident together, each with its shared memory.
__global__ void backward_chain(volatile int* ready, int* sums) {
  __shared__ int own[32];
  own[threadIdx.x] = blockIdx.x;
  const bool is_last = blockIdx.x == gridDim.x - 1;
  if (threadIdx.x == 0 && !is_last) {
    while (ready[blockIdx.x + 1] == 0) {
    }
    __threadfence();
  }
  __syncthreads();
  if (threadIdx.x != 5) return;
  sums[blockIdx.x] = own[31] + (is_last ? 0 : sums[blockIdx.x + 1]);
  __threadfence();
  ready[blockIdx.x] = 1;
}

__global__ void grid_barrier(int* arrived, int* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int n = gridDim.x * blockDim.x;
  for (int round = 1; round <= 3; ++round) {
    const int neighbour = values[(round - 1) % 2 * n + (i + 40) % n];
    values[round % 2 * n + i] = neighbour + 1;
    __syncthreads();
    if (threadIdx.x == 0) {
      __threadfence();
      atomicAdd(arrived, 1);
      while (atomicAdd(arrived, 0) < round * static_cast<int>(gridDim.x)) {
      }
      __threadfence();
    }
    __syncthreads();
  }
}

// A flag and its value in one word need no fence.
__global__ void packed_chain(volatile int* words) {
  int before = 0;
  if (blockIdx.x > 0) {
    do {
      before = words[blockIdx.x - 1];
    } while (before == 0);
  }
  words[blockIdx.x] = before + 1;
}

// One flag serves every block in turn.
__global__ void take_turns(volatile int* turn, volatile int* total) {
  while (*turn != static_cast<int>(blockIdx.x)) {
  }
  __threadfence();
  *total = *total + 2;
  __threadfence();
  *turn = blockIdx.x + 1;
}

// Lane 0 waits for the last lane of its own warp.
__global__ void within_block(int* data, volatile int* flag) {
  if (threadIdx.x == 31) {
    data[0] = 7;
    __threadfence_block();
    *flag = 1;
  } else if (threadIdx.x == 0) {
    for (;;) {
      if (*flag != 0) break;
    }
    __threadfence_block();
    data[1] = data[0];
  }
}

// The textbook loop, which starts from a plain read, and a look that saves an atomic.
__global__ void peek_then_atomic(float* sum, int* most) {
  int* bits = reinterpret_cast<int*>(sum);
  int old = *bits;
  int assumed = 0;
  do {
    assumed = old;
    old = atomicCAS(bits, assumed, __float_as_int(__int_as_float(assumed) + 1));
  } while (old != assumed);
  const int mine = threadIdx.x * 7 % 50;
  if (mine > *most) atomicMax(most, mine);
}

__global__ void same_values(int* found, unsigned char* bytes, float4* quads) {
  *found = 1;
  bytes[blockIdx.x * blockDim.x + threadIdx.x] += *found;
  quads[0] = quads[1];
}

// Each warp reads a row, and its first lane overwrites that row's last element with the sum.
__global__ void in_place_after_shuffles(int* values) {
  int sum = values[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (threadIdx.x % 32 == 0) values[threadIdx.x + 31] = sum;
}

int main() {
  const Array<int> total(2);
  const Array<int> values(1024);
  for (int repeat = 0; repeat < 2; ++repeat) last_block<<<16, 64>>>(values.data(), total.data());
  EXPECT(total.at(0) == 2048);
  locked<<<8, 64>>>(total.data());
  EXPECT(total.at(0) == 2048 + 512);

  const Array<int> flags(64);
  backward_chain<<<20, 32>>>(flags.data(), values.data());
  EXPECT(values.at(0) == 190);
  packed_chain<<<20, 1>>>(flags.data() + 20);
  EXPECT(flags.at(39) == 20);
  const Array<int> turns(2);
  take_turns<<<5, 1>>>(turns.data(), turns.data() + 1);
  EXPECT(turns.at(1) == 10);
  within_block<<<1, 64>>>(values.data(), flags.data() + 40);
  EXPECT(values.at(1) == 7);
  const Array<int> rounds(2 * 8 * 64);
  grid_barrier<<<8, 64>>>(flags.data() + 41, rounds.data());
  EXPECT(rounds.at(8 * 64 + 100) == 3);

  const Array<float> sum(8);
  peek_then_atomic<<<4, 64>>>(sum.data(), flags.data() + 42);
  EXPECT(sum.at(0) == 256 && flags.at(42) == 49);
  const Array<unsigned char> bytes(99, 0, 1);
  same_values<<<3, 33>>>(flags.data(), bytes.data(), reinterpret_cast<float4*>(sum.data()));
  EXPECT(bytes.at(98) == 99);
  const Array<int> rows(64, 1);
  in_place_after_shuffles<<<1, 64>>>(rows.data());
  EXPECT(rows.at(63) == 32);
  return finish();
}
