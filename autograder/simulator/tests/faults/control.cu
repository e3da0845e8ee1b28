// clang-format off
#include <cassert>
#include "cases.cuh"

__global__ void nothing() {}
CASE(big_block) { nothing<<<1, dim3(32, 33)>>>(); }  // FAULT big_block: invalid-launch "1056 threads"
CASE(empty_grid) { nothing<<<100 / 256, 256>>>(); }  // FAULT empty_grid: invalid-launch "no threads"
CASE(tall_grid) { nothing<<<dim3(1, 65536), 1>>>(); }  // FAULT tall_grid: invalid-launch
CASE(much_dynamic) { nothing<<<1, 1, 49153>>>(); }  // FAULT much_dynamic: invalid-launch "49153 bytes"
CASE(by_address) { EXPECT(cudaLaunchKernel(nothing, 1, 2048, nullptr) != cudaSuccess); }  // FAULT by_address: invalid-launch "2048 threads"
__global__ void takes_array(int* /*array*/) {}
CASE(argument_value) { const Array<int> array(2); void* values[] = {array.data()}; cudaLaunchKernel(takes_array, 1, 1, values); }  // FAULT argument_value: invalid-launch "argument 1"
__global__ void both_kinds() { __shared__ char fixed[32768]; fixed[threadIdx.x] = 0; }
CASE(much_shared) { both_kinds<<<1, 1, 32768>>>(); }  // FAULT much_shared: invalid-launch "65536 bytes"
__global__ void __launch_bounds__(64) bounded() {}
CASE(bounds) { bounded<<<1, 128>>>(); }  // FAULT bounds: invalid-launch "allow 64"
__global__ void plain() {} CASE(no_chevrons) { plain(); }  // FAULT no_chevrons: invalid-launch
void unmarked(int* out) { *out = 1; }  // FAULT no_global: invalid-launch "`unmarked` runs on the device"
CASE(no_global) { const Array<int> out(1); const auto kernel = &unmarked; kernel<<<1, 1>>>(out.data()); }
namespace helpers { template <class T> static T twice(T x) { return 2 * x; } }  // FAULT no_device: invalid-launch "`twice` runs on the device"
__global__ void calls_host(int* out) { *out = helpers::twice(3); }
CASE(no_device) { const Array<int> out(1); calls_host<<<1, 1>>>(out.data()); }
__global__ void set(int* flag) { *flag = 1; }
CASE(host_retries) {
  const Array<int> flag(1);
  while (flag.at(0) == 0) set<<<1, 2048>>>(flag.data());  // FAULT host_retries: invalid-launch
}

__global__ void two_barriers() {
  if (threadIdx.x < 32) __syncthreads(); else __syncthreads();  // FAULT two_barriers: barrier-divergence
}
CASE(two_barriers) { two_barriers<<<2, 64>>>(); }
__global__ void ragged() {
  for (unsigned i = threadIdx.x; i < 100; i += 64) __syncthreads();  // FAULT ragged_loop: barrier-divergence warning "28 of"
}
CASE(ragged_loop) { ragged<<<2, 64>>>(); }

__global__ void not_in_mask() { __syncwarp(0xff); }  // FAULT not_in_mask: warp-mask "lane 8"
CASE(not_in_mask) { not_in_mask<<<1, 32>>>(); }
__global__ void skips(int* out) {
  if (threadIdx.x < 20) out[threadIdx.x] = __ballot_sync(~0U, 1);  // FAULT lanes_elsewhere: warp-mask "lane 20"
  __syncthreads();
}
CASE(lanes_elsewhere) { const Array<int> out(32); skips<<<1, 32>>>(out.data()); }
__global__ void tail_sum(float* out) {
  if (threadIdx.x >= 20) return;
  float sum = 1;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);  // FAULT exited_lanes: warp-mask "undefined value"
  if (threadIdx.x == 0) *out = sum;
}
CASE(exited_lanes) { const Array<float> out(1); tail_sum<<<1, 32>>>(out.data()); }
__global__ void partial_warp(int* out) {
  int sum = 1;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);  // FAULT absent_lanes: warp-mask
  if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}
CASE(absent_lanes) { const Array<int> out(1); partial_warp<<<1, 48>>>(out.data()); }

__global__ void waits(volatile int* flag) { while (*flag == 0) {} }  // FAULT never_set: deadlock "no running thread"
CASE(never_set) { const Array<int> flag(1); waits<<<2, 64>>>(flag.data()); }
__global__ void keeps_lock(int* lock) { while (atomicCAS(lock, 0, 1) != 0) {} }  // FAULT never_unlocked: deadlock "no running thread"
CASE(never_unlocked) { const Array<int> lock(1); keeps_lock<<<1, 2>>>(lock.data()); }
__global__ void all_meet(int* arrived) {
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < int(gridDim.x)) {}  // FAULT too_many_blocks: deadlock "cannot start"
}
CASE(too_many_blocks) { const Array<int> arrived(1); all_meet<<<1000, 1>>>(arrived.data()); }
__global__ void forever(int* out) {
  for (unsigned step = 4; step < 5; step /= 2) {  // FAULT endless: deadlock "does not end"
    for (int i = 0; i < 100; ++i) out[threadIdx.x] += i;
    __syncthreads();
  }
}
CASE(endless) { const Array<int> out(64); forever<<<8, 64>>>(out.data()); }

__device__ int descend(int n) { return n == 0 ? 0 : descend(n + 1) + descend(n + 2); }  // FAULT recursion: stack-overflow "need more"
__global__ void recurse(int* out) { *out = descend(1); }
CASE(recursion) { const Array<int> out(1); recurse<<<1, 2>>>(out.data()); }
__global__ void divide(int* out) { *out = 7 / *out; }  // FAULT division: crash "division by zero"
CASE(division) { const Array<int> out(1); divide<<<1, 1>>>(out.data()); }
__global__ void asserts() { assert(threadIdx.x < 5); }  // FAULT asserts: assertion "thread (5,0,0)"
CASE(asserts) { asserts<<<1, 32>>>(); }
int* volatile nowhere;
CASE(host_crash) { *nowhere = 1; }  // FAULT host_crash: crash "host code"

__global__ void parent() { nothing<<<1, 1>>>(); }  // FAULT nested: unsupported "inside a kernel"
CASE(nested) { parent<<<1, 1>>>(); }
__global__ void low_bits(unsigned* out, int n) { *out = (1U << n) - 1; }  // FAULT wide_shift: unsupported warning "shifted by 32"
CASE(wide_shift) { const Array<unsigned> out(1); low_bits<<<1, 1>>>(out.data(), 32); }
