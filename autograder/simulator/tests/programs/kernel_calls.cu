// Launches by address, and questions about kernels, streams, pools and the device.
#include <cstdint>

#include "checks.cuh"

static_assert(CUDART_VERSION / 1000 == __CUDACC_VER_MAJOR__);

struct Line {
  double slope;
  char offset;
};
struct Counted {
  explicit Counted(int start) : value(start) {}
  __host__ __device__ Counted(const Counted& other) : value(other.value) {}
  int value;
};

__global__ void declared_first(int* out, int value = 5);
__global__ void nothing() {}
// NOLINTNEXTLINE(performance-unnecessary-value-param)
__global__ void mixed(int* __restrict__ out, char a, Line line, float b, Counted c,
                      int /*unused*/) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = int(line.slope * a + line.offset + b) + c.value;
}
__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(int* out, int value) { *out = value; }

namespace inner {
template <int Scale, class T = int, class... More>
__global__ void __launch_bounds__(96) scaled(T* out, More... more) {
  extern __shared__ int staged[];
  staged[0] = Scale;
  *out = staged[0] * (1 + ... + more);
}
template <class T>
__global__ void special(T* out);
template <>
__global__ void special<int>(int* out) {
  *out = -1;
}
}  // namespace inner

template <class Kernel>
const void* address(Kernel* kernel) {
  return reinterpret_cast<const void*>(kernel);
}

bool fails_with(cudaError_t error, cudaError_t result) {
  return result == error && cudaGetLastError() == error;
}

void launches() {
  const Array<int> array(64);
  int* out = array.data();
  char a = 3;
  Line line{2, 10};
  float b = 100;
  Counted c(1000);
  int value = 42;
  void* all[] = {&out, &a, &line, &b, &c, &value};
  EXPECT(cudaLaunchKernel(address(mixed), 2, 32, all, 0, nullptr) == cudaSuccess);
  EXPECT(array.at(63) == 1116);
  EXPECT(cudaLaunchKernel(nothing, 1, 1, nullptr) == cudaSuccess);

  void* two[] = {&out, &value};
  cudaLaunchKernel(address<void(int*, int)>(overloaded), 1, 1, two, 0, nullptr);
  EXPECT(array.at(0) == 42);
  cudaLaunchKernel(address(inner::scaled<2, int, int>), 1, 1, two, 4, nullptr);
  EXPECT(array.at(0) == 86);
  cudaLaunchKernel(address(inner::special<int>), 1, 1, two, 0, nullptr);
  EXPECT(array.at(0) == -1);

  cudaLaunchAttribute priority{};
  priority.id = cudaLaunchAttributePriority;
  const cudaLaunchConfig_t config{1, 1, 0, nullptr, &priority, 1};
  EXPECT(cudaLaunchKernelEx(&config, declared_first, out, short{7}) == cudaSuccess);
  EXPECT(array.at(0) == 7);

  EXPECT(cudaSetDevice(99) == cudaErrorInvalidDevice);
  EXPECT(cudaLaunchKernel(nothing, 1, 1, nullptr) == cudaSuccess);
  EXPECT(cudaGetLastError() == cudaErrorInvalidDevice);
}

__global__ void declared_first(int* out, int value) { *out = value; }

void occupancy(const cudaDeviceProp& properties) {
  const void* bounded = address(inner::scaled<2, int, int>);
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, bounded);
  EXPECT(attributes.maxThreadsPerBlock == 96 && attributes.preferredShmemCarveout == -1);
  cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
  cudaFuncGetAttributes(&attributes, nothing);
  EXPECT(attributes.maxThreadsPerBlock == 1024 && attributes.maxDynamicSharedSizeBytes == 60000);

  int grid = 0;
  int block = 0;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded);
  EXPECT(block > 0 && block <= 96);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, nothing);
  EXPECT(grid * block == properties.multiProcessorCount * properties.maxThreadsPerMultiProcessor);
  cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, nothing,
                                                 [](int threads) { return 200 * threads; });
  EXPECT(block > 0 && 200 * block <= 60000);

  size_t bytes = 0;
  int blocks = 0;
  cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 8, 128);
  cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, nothing, 128, bytes - 1024, 0);
  EXPECT(blocks == 8);
}

void streams_and_pools() {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  unsigned flags = 0;
  cudaStreamGetFlags(stream, &flags);
  EXPECT(flags == cudaStreamNonBlocking);
  cudaStreamAttrValue hint{};
  hint.syncPolicy = cudaSyncPolicyYield;
  cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &hint);
  hint = {};
  cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &hint);
  EXPECT(hint.syncPolicy == cudaSyncPolicyYield);

  cudaMemPoolProps wanted{};
  wanted.allocType = cudaMemAllocationTypePinned;
  wanted.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool = nullptr;
  cudaMemPoolCreate(&pool, &wanted);
  const auto read = [&](cudaMemPoolAttr attribute) {
    std::uint64_t value = 0;
    cudaMemPoolGetAttribute(pool, attribute, &value);
    return value;
  };
  std::uint64_t threshold = 1ULL << 40;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  int* own = nullptr;
  int* other = nullptr;
  cudaMallocFromPoolAsync(&own, 4096, pool, stream);
  cudaMallocAsync(&other, 512, stream);
  EXPECT(read(cudaMemPoolAttrUsedMemCurrent) == 4096);
  cudaFreeAsync(own, stream);
  cudaFreeAsync(other, stream);
  cudaStreamSynchronize(stream);
  EXPECT(read(cudaMemPoolAttrUsedMemCurrent) == 0 && read(cudaMemPoolAttrUsedMemHigh) == 4096);
  EXPECT(read(cudaMemPoolAttrReleaseThreshold) == threshold);
  EXPECT(cudaMemPoolDestroy(pool) == cudaSuccess);
  cudaDeviceGetDefaultMemPool(&pool, 0);
  EXPECT(fails_with(cudaErrorInvalidValue, cudaMemPoolDestroy(pool)));
  cudaStreamDestroy(stream);
}

void one_device(const cudaDeviceProp& properties) {
  int value = -1;
  cudaDeviceGetAttribute(&value, cudaDevAttrIntegrated, 0);
  EXPECT(value == properties.integrated);
  cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlockDimZ, 0);
  EXPECT(value == 64);
  cudaRuntimeGetVersion(&value);
  EXPECT(value == CUDART_VERSION);
  EXPECT(cudaDeviceCanAccessPeer(&value, 0, 0) == cudaSuccess && value == 0);
  EXPECT(fails_with(cudaErrorPeerAccessUnsupported, cudaDeviceEnablePeerAccess(0, 0)));
  unsigned flags = 0;
  cudaSetDeviceFlags(cudaDeviceBlockingSync);
  cudaGetDeviceFlags(&flags);
  EXPECT(flags == (cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
  const Array<int> cells(2, 8, 1);
  cudaMemcpyPeer(cells.data(), 0, cells.data() + 1, 0, sizeof(int));
  EXPECT(cells.at(0) == 9);
}

int main() {
  cudaDeviceProp properties{};
  cudaGetDeviceProperties(&properties, 0);
  launches();
  occupancy(properties);
  streams_and_pools();
  one_device(properties);
  return finish();
}
