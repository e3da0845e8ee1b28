// Tensor maps, and the copies of the tensor memory accelerator.
#include <cudaTypedefs.h>

#include <cuda/barrier>

#include "hopper.cuh"

constexpr int room = 2048;  // elements of shared memory
constexpr uint16_t untouched = 0xeeee;

std::vector<uint16_t> download(const Array<uint16_t>& array, int size) {
  std::vector<uint16_t> values(size);
  cudaMemcpy(values.data(), array.data(), 2 * size, cudaMemcpyDeviceToHost);
  return values;
}

/// Shows shared memory after `start(tile, barrier)`.
template <class Start>
__device__ void show_load(int bytes, uint16_t* out, Start start) {
  __shared__ __align__(1024) uint16_t tile[room];
  __shared__ uint64_t barrier;
  for (int i = threadIdx.x; i < room; i += blockDim.x) tile[i] = untouched;
  if (threadIdx.x == 0) INIT(barrier, 1);
  PROXY_FENCE();
  __syncthreads();
  if (threadIdx.x == 0) {
    EXPECT_BYTES(barrier, bytes);
    start(tile, barrier);
  }
  if (threadIdx.x == 40) WAIT(barrier, 0);  // One wait and a barrier are enough for all.
  __syncthreads();
  for (int i = threadIdx.x; i < room; i += blockDim.x) out[i] = tile[i];
}

__global__ void load_box(const __grid_constant__ CUtensorMap map, int offset, int x, int y,
                         int bytes, uint16_t* out) {
  show_load(bytes, out, [&](uint16_t* tile, uint64_t& barrier) {
    LOAD(tile + offset / 2, map, x, y, barrier);
  });
}

__global__ void store_box(const __grid_constant__ CUtensorMap map, int offset, int x, int y) {
  __shared__ __align__(1024) uint16_t tile[room];
  for (int i = threadIdx.x; i < room; i += blockDim.x) tile[i] = 0x8000 + i;
  __syncthreads();
  if (threadIdx.x != 0) return;
  PROXY_FENCE();  // It may also come after the barrier, in the thread that copies.
  STORE(tile + offset / 2, map, x, y);
  COMMIT_STORES();
  WAIT_FOR_STORES(0);
}

// The tensor is 100 x 40, in rows of 128. A narrow box's rows are as far apart as the swizzle is
// wide, and a store that crosses the right edge writes on to the next multiple of 16 bytes.
void check_box(int mode, int columns, int offset, int x, int y, bool fills_nan = false) {
  const Array<uint16_t> tensor(128 * 64, 0, 1);
  const Array<uint16_t> out(room);
  MapShape shape{.address = tensor.data(), .sizes = {100, 40}, .box = {cuuint32_t(columns), 10}};
  shape.swizzle = static_cast<CUtensorMapSwizzle>(mode);
  if (fills_nan) shape.fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA;
  std::vector<uint16_t> loaded(room, untouched);
  std::vector<uint16_t> stored = download(tensor, 128 * 64);
  const int width = 16 << mode;
  for (int row = y; row < y + 10; ++row) {
    for (int column = x; column < x + columns; ++column) {
      const int byte = offset + (row - y) * std::max(width, 2 * columns) + 2 * (column - x);
      const int place = swizzle(byte, width) / 2;
      const bool has_row = row >= 0 && row < 40 && column >= 0;
      loaded[place] = has_row && column < 100 ? row * 128 + column : fills_nan ? 0x7ff7 : 0;
      if (has_row && column < 104) stored[row * 128 + column] = 0x8000 + place;
    }
  }
  load_box<<<1, 64>>>(encode(shape), offset, x, y, 20 * columns, out.data());
  EXPECT(download(out, room) == loaded);
  if (x < 0 || y < 0) return;
  store_box<<<1, 64>>>(encode(shape), offset, x, y);
  EXPECT(download(tensor, 128 * 64) == stored);
}

__constant__ CUtensorMap constant_map;

__global__ void load_1d(uint16_t* out) {
  show_load(32, out, [](uint16_t* tile, uint64_t& barrier) {
    asm volatile(
        "prefetch.tensormap [%1];"
        "cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint"
        " [%0], [%1, {24}], [%2], %3;" ::"r"(shared(tile)),
        "l"(&constant_map), "r"(shared(&barrier)), "l"(0x1000000000000000)
        : "memory");
  });
}

__global__ void load_5d(const CUtensorMap* map, uint16_t* out) {
  show_load(256, out, [&](uint16_t* tile, uint64_t& barrier) {
    asm volatile(
        "cp.async.bulk.tensor.5d.shared::cluster.global.mbarrier::complete_tx::bytes"
        " [%0], [%1, {8, 1, 0, 1, 2}], [%2];" ::"r"(shared(tile)),
        "l"(map), "r"(shared(&barrier))
        : "memory");
  });
}

void check_other_ranks() {
  const Array<uint16_t> tensor(8192, 0, 1);
  const Array<uint16_t> out(room);
  MapShape shape{.address = tensor.data(), .rank = 1, .sizes = {35}, .box = {16}};
  shape.swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
  CUtensorMap map = encode(shape);
  cudaMemcpyToSymbol(constant_map, &map, sizeof map);
  load_1d<<<1, 64>>>(out.data());
  EXPECT(out.at(0) == 24 && out.at(10) == 34 && out.at(11) == 0 && out.at(16) == untouched);

  map = encode({tensor.data(),
                shape.type,
                5,
                {16, 8, 4, 2, 4},
                {32, 256, 1024, 2048},
                {8, 4, 2, 2, 2},
                {1, 3, 1, 1, 1},
                shape.swizzle});
  const Array<char> in_global(sizeof map);
  cudaMemcpy(in_global.data(), &map, sizeof map, cudaMemcpyHostToDevice);
  load_5d<<<1, 64>>>(reinterpret_cast<CUtensorMap*>(in_global.data()), out.data());
  for (int row = 0; row < 16; ++row) {
    const int first = 8 + (1 + row % 2 * 3) * 16 + row / 2 % 2 * 128 + 512 + (2 + row / 8) * 1024;
    EXPECT(out.at(8 * row + 7) == (row / 4 % 2 == 0 ? first + 7 : 0));
  }
}

// Adds 1 to a box, and to the 8 elements at `plain`.
__global__ void add_one(const __grid_constant__ CUtensorMap map, uint16_t* plain) {
  namespace experimental = cuda::device::experimental;
  __shared__ __align__(1024) uint16_t tile[4096 + 8];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) {
    init(&barrier, blockDim.x);
    experimental::fence_proxy_async_shared_cta();
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    experimental::cp_async_bulk_tensor_2d_global_to_shared(tile, &map, 64, 0, barrier);
    experimental::cp_async_bulk_global_to_shared(tile + 4096, plain, 16, barrier);
  }
  barrier.wait(threadIdx.x == 0 ? cuda::device::barrier_arrive_tx(barrier, 1, sizeof tile)
                                : barrier.arrive());
  for (int i = threadIdx.x; i < 4096 + 8; i += blockDim.x) ++tile[i];
  experimental::fence_proxy_async_shared_cta();
  __syncthreads();
  if (threadIdx.x != 0) return;
  experimental::cp_async_bulk_tensor_2d_shared_to_global(&map, 64, 0, tile);
  experimental::cp_async_bulk_shared_to_global(plain, tile + 4096, 16);
  experimental::cp_async_bulk_commit_group();
  experimental::cp_async_bulk_wait_group_read<0>();
}

void check_library_spellings() {
  void* found = nullptr;
  cudaDriverEntryPointQueryResult status{};
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &found, 11000, 0, &status);
  EXPECT(found == nullptr && status == cudaDriverEntryPointVersionNotSufficent);
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &found, 12000, cudaEnableDefault);
  const Array<uint16_t> tensor(128 * 128, 0, 1);
  const MapShape shape{tensor.data()};
  CUtensorMap map;
  EXPECT(ENCODE(reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(found), map, shape) == 0);
  add_one<<<1, 64>>>(map, tensor.data() + 8);
  const std::vector<uint16_t> values = download(tensor, 128 * 128);
  for (int i = 0; i < 128 * 128; ++i)
    EXPECT(values[i] == i + (i / 8 == 1 || (i < 64 * 128 && i % 128 >= 64) ? 1 : 0));
}

int main() {
  for (int mode = 0; mode < 4; ++mode) {
    for (const int offset : {0, 384}) {
      check_box(mode, 8, offset, 8, 1);
      check_box(mode, mode == 0 ? 24 : 8 << mode, offset, 88, 33);
    }
  }
  check_box(3, 64, 0, -16, -2);
  check_box(3, 64, 0, 800, 0);
  check_box(0, 64, 0, 64, 38, true);
  check_other_ranks();
  check_library_spellings();
  return finish();
}
