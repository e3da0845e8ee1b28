// Tensor maps that the driver refuses, and bulk copies that the hardware refuses. Each corrected
// twin lies just within the rule.
// clang-format off
#include "../programs/hopper.cuh"
#include "cases.cuh"

// The case has one more finding, or fails on a GPU, unless the call gives the driver's code.
#define REFUSED(name, ...)                                                                 \
  CASE(name) {                                                                             \
    const Array<uint16_t> tensor(64);                                                      \
    MapShape shape{tensor.data()};                                                         \
    CUtensorMap map;                                                                       \
    __VA_ARGS__;                                                                           \
    if (ENCODE(cuTensorMapEncodeTiled, map, shape) != (corrected ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE)) abort(); \
  }
constexpr auto no_swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;

REFUSED(rank, shape.rank = corrected ? 1 : 0)  // FAULT rank: invalid-copy "tensorRank is 0"
REFUSED(address, shape.address = tensor.data() + (corrected ? 8 : 4))  // FAULT address: invalid-copy "8 bytes past"
REFUSED(empty, shape.sizes[1] = corrected ? 1 : 0)  // FAULT empty: invalid-copy "globalDim[1] is 0"
REFUSED(huge, shape.sizes[0] = (1ULL << 32) + (corrected ? 0 : 1))  // FAULT huge: invalid-copy "2^32"
REFUSED(stride, shape.strides[0] = corrected ? 16 : 200)  // FAULT stride: invalid-copy "globalStrides[0] is 200"
REFUSED(far, shape.strides[0] = (1ULL << 40) - (corrected ? 16 : 0))  // FAULT far: invalid-copy "2^40"
REFUSED(high, shape.box[1] = corrected ? 256 : 257)  // FAULT high: invalid-copy "boxDim[1] is 257"
REFUSED(narrow, shape.box[0] = corrected ? 8 : 4)  // FAULT narrow: invalid-copy "has 8 bytes"
REFUSED(wide, shape.box[0] = corrected ? 64 : 72)  // FAULT wide: invalid-copy "and the swizzle 128"
REFUSED(step, shape.steps[1] = corrected ? 8 : 0)  // FAULT step: invalid-copy "elementStrides[1] is 0"
REFUSED(option, shape.swizzle = CUtensorMapSwizzle(corrected ? 3 : 7))  // FAULT option: invalid-copy "invalid value"
REFUSED(large, shape.type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32, shape.swizzle = no_swizzle, shape.box[0] = 256, shape.box[1] = corrected ? 228 : 229)  // FAULT large: invalid-copy "228 KiB"
REFUSED(fill, shape.type = corrected ? shape.type : CU_TENSOR_MAP_DATA_TYPE_UINT16, shape.fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA)  // FAULT fill: invalid-copy "NaN"

__global__ void copy_box(const __grid_constant__ CUtensorMap map, CUtensorMap plain, uint16_t* data, int step, int bad) {
  __shared__ __align__(1024) uint16_t tile[4096 + 64];
  __shared__ uint16_t unaligned[4096];
  __shared__ uint64_t barrier;
  INIT(barrier, 1);
  PROXY_FENCE();
  EXPECT_BYTES(barrier, 8192);
  if (step == 0) LOAD(tile, (bad ? plain : map), 0, 0, barrier);  // FAULT by_value: invalid-copy "__grid_constant__"
  if (step == 1) LOAD(tile + (bad ? 8 : 64), map, 0, 0, barrier);  // FAULT tile: misaligned "128-byte"
  if (step == 2) LOAD((bad ? unaligned : tile), map, 0, 0, barrier);  // FAULT declared: misaligned warning "`unaligned`"
  if (step == 3) LOAD(tile + (bad ? 128 : 64), map, 0, 0, barrier);  // FAULT overrun: out-of-bounds "`tile`"
  if (step == 4) LOAD(tile, map, bad ? 4 : 8, 0, barrier);  // FAULT column: misaligned "element 4 of a row"
  if (step == 5) LOAD(tile, map, 0, 0, barrier);  // FAULT dimensions: invalid-copy "of 1 dimensions"
  if (step == 6) LOAD(tile, map, 0, 0, barrier);  // FAULT blank: invalid-copy "never encoded"
  if (step == 7) LOAD(tile, map, 0, 100, barrier);  // FAULT beyond: out-of-bounds "device array"
  if (step > 7) LOAD(tile, map, 0, 0, barrier);
  WAIT(barrier, 0);
  if (step == 8) STORE(tile, map, 0, -bad);  // FAULT negative: invalid-copy "negative coordinate"
  if (step == 9) asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(data), "r"(shared(tile)), "r"(bad ? 24 : 16));  // FAULT size: invalid-copy "24 bytes"
  if (step == 10) asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 16;" ::"l"(data + 4 * bad), "r"(shared(tile)));  // FAULT target: misaligned "16-byte"
  if (step == 11 && bad) asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1, {0, 0}], [%2], 1;" ::"r"(shared(tile)), "l"(&map), "r"(shared(&barrier)));  // FAULT multicast: unsupported "multicast copies"
  COMMIT_STORES();
  WAIT_FOR_STORES(0);
}
void copy(int step) {
  const Array<uint16_t> tensor(128 * 128);
  MapShape shape{tensor.data()};
  if (step == 5 && !corrected) shape.rank = 1;
  if (step == 7 && !corrected) shape.sizes[1] = 256;
  const CUtensorMap map = step == 6 && !corrected ? CUtensorMap{} : encode(shape);
  copy_box<<<1, 1>>>(map, map, tensor.data(), step, !corrected);
}
CASE(by_value) { copy(0); }
CASE(tile) { copy(1); }
CASE(declared) { copy(2); }
CASE(overrun) { copy(3); }
CASE(column) { copy(4); }
CASE(dimensions) { copy(5); }
CASE(blank) { copy(6); }
CASE(beyond) { copy(7); }
CASE(negative) { copy(8); }
CASE(size) { copy(9); }
CASE(target) { copy(10); }
CASE(multicast) { copy(11); }
