// The driver's calls for tensor maps. The rules are those that an H200's driver enforces.
#include <cuda.h>
#include <fmt/core.h>

#include <cstring>

#include "api/calls.hpp"
#include "hooks/host_access.hpp"
#include "memory/tensor_map.hpp"

namespace sim {
namespace {

static_assert(sizeof(TensorMap) <= sizeof(CUtensorMap));

constexpr std::uint64_t most_box_bytes = 228 * kib;
constexpr std::uint16_t nan_fill = 0x7ff7;

struct BrokenRule {
  std::string fact;
  const char* rule;
};

struct MapArguments {
  CUtensorMapDataType type;
  unsigned rank;
  Address address;
  const cuuint64_t* sizes;
  const cuuint64_t* strides;
  const cuuint32_t* box;
  const cuuint32_t* steps;
  CUtensorMapInterleave interleave;
  CUtensorMapSwizzle swizzle;
  CUtensorMapL2promotion promotion;
  CUtensorMapFloatOOBfill fill;

  [[nodiscard]] unsigned element_bytes() const {
    return std::array{1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4}[type];
  }
};

std::optional<BrokenRule> check_dimension(const MapArguments& given, unsigned i) {
  if (given.sizes[i] == 0 || given.sizes[i] > 1ULL << 32) {
    return {{fmt::format("globalDim[{}] is {}", i, given.sizes[i]),
             "Each size must be from 1 to 2^32 elements. An empty tensor can have no map."}};
  }
  if (i > 0 && (given.strides[i - 1] % chunk_bytes != 0 || given.strides[i - 1] >= 1ULL << 40)) {
    return {{fmt::format("globalStrides[{}] is {}", i - 1, given.strides[i - 1]),
             "Each stride is in bytes, and must be a multiple of 16 below 2^40. The list starts "
             "with the distance between two rows. Pad rows that have another length."}};
  }
  if (given.box[i] == 0 || given.box[i] > 256) {
    return {{fmt::format("boxDim[{}] is {}", i, given.box[i]),
             "Each side of the box must be from 1 to 256 elements. Move a larger tile in several "
             "copies."}};
  }
  if (given.steps[i] == 0 || given.steps[i] > 8) {
    return {{fmt::format("elementStrides[{}] is {}", i, given.steps[i]),
             "Each element stride must be from 1 to 8. Use 1 to copy every element."}};
  }
  return std::nullopt;
}

std::optional<BrokenRule> check_box(const MapArguments& given) {
  const unsigned row_bytes = given.box[0] * given.element_bytes();
  const unsigned width = chunk_bytes << given.swizzle;
  if (row_bytes % chunk_bytes != 0) {
    return {{fmt::format("a row of the box has {} bytes", row_bytes),
             "boxDim[0] times the size of an element must be a multiple of 16 bytes."}};
  }
  if (given.swizzle != CU_TENSOR_MAP_SWIZZLE_NONE && row_bytes > width) {
    return {{fmt::format("a row of the box has {} bytes, and the swizzle {}", row_bytes, width),
             "boxDim[0] times the size of an element must not exceed the swizzle's width. Move a "
             "wider tile in several copies. The dimension along a row comes first."}};
  }
  std::uint64_t bytes = given.element_bytes();
  for (unsigned i = 0; i < given.rank; ++i)
    bytes *= (given.box[i] + given.steps[i] - 1) / given.steps[i];
  if (bytes <= most_box_bytes) return std::nullopt;
  return {{fmt::format("the box has {} bytes", bytes), "A box must fit in 228 KiB."}};
}

std::optional<BrokenRule> check_map(const CUtensorMap* map, const MapArguments& given) {
  if (map == nullptr || given.sizes == nullptr || given.strides == nullptr ||
      given.box == nullptr || given.steps == nullptr) {
    return {{"an argument is null",
             "It needs the map and all four arrays, even the strides of a single dimension."}};
  }
  if (given.type > CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ ||
      given.interleave > CU_TENSOR_MAP_INTERLEAVE_32B ||
      given.swizzle > CU_TENSOR_MAP_SWIZZLE_128B ||
      given.promotion > CU_TENSOR_MAP_L2_PROMOTION_L2_256B ||
      given.fill > CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA) {
    return {{"an option has an invalid value", "Use the names that start with CU_TENSOR_MAP_."}};
  }
  const bool interleaves = given.interleave != CU_TENSOR_MAP_INTERLEAVE_NONE;
  if (given.rank < (interleaves ? 3 : 1) || given.rank > TensorMap::most_dimensions) {
    return {{fmt::format("tensorRank is {}", given.rank),
             "A tensor has from 1 to 5 dimensions, and at least 3 if it is interleaved."}};
  }
  if (interleaves) gpulab_sim::abi::unsupported("interleaved tensor maps");
  if (given.address % chunk_bytes != 0) {
    return {{fmt::format("globalAddress is {} bytes past a multiple of 16",
                         given.address % chunk_bytes),
             "The tensor must be aligned to 16 bytes."}};
  }
  if (given.fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE &&
      given.type < CU_TENSOR_MAP_DATA_TYPE_FLOAT16) {
    return {{"integers are to be filled with NaN",
             "Use CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, which fills with zeros."}};
  }
  for (unsigned i = 0; i < given.rank; ++i) {
    if (auto broken = check_dimension(given, i)) return broken;
  }
  return check_box(given);
}

TensorMap encode_map(const MapArguments& given) {
  TensorMap map{TensorMap::valid_mark,
                given.address,
                given.rank,
                chunk_bytes << given.swizzle,
                given.fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE ? std::uint16_t{0} : nan_fill,
                {}};
  for (unsigned i = 0; i < given.rank; ++i) {
    const unsigned step = i == 0 ? 1 : given.steps[i];  // the hardware ignores the first
    map.dimensions[i] = {i == 0 ? given.element_bytes() : given.strides[i - 1],
                         static_cast<std::uint32_t>(given.sizes[i] - 1),
                         static_cast<std::uint16_t>((given.box[i] + step - 1) / step),
                         static_cast<std::uint16_t>(step)};
  }
  return map;
}

}  // namespace
}  // namespace sim

CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank,
                                void* address, const cuuint64_t* sizes, const cuuint64_t* strides,
                                const cuuint32_t* box, const cuuint32_t* element_strides,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  using namespace sim;
  const RuntimeLock lock(device.api_mutex);
  const MapArguments given{
      type,       rank,    address_of(address), sizes, strides, box, element_strides,
      interleave, swizzle, promotion,           fill};
  if (const std::optional<BrokenRule> broken = check_map(map, given)) {
    report({Kind::InvalidCopy,
            "cuTensorMapEncodeTiled refuses a tensor map: " + broken->fact,
            broken->rule,
            {{site_here(), "this does nothing, and gives CUDA_ERROR_INVALID_VALUE"}}});
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ)
    gpulab_sim::abi::unsupported("tensor maps that round their floats (TFLOAT32 and FTZ)");
  const TensorMap encoded = encode_map(given);
  host_access({address_of(map), sizeof *map, Access::Write}, SIM_CALLER);
  std::memset(map->opaque, 0, sizeof *map);
  std::memcpy(map->opaque, &encoded, sizeof encoded);
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_SUCCESS ? "CUDA_SUCCESS" : "CUDA_ERROR_INVALID_VALUE";
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = cudaGetErrorString(static_cast<cudaError_t>(error));
  return CUDA_SUCCESS;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function, unsigned version,
                                             unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* status) {
  return sim::runtime_call([&] {
    if (symbol == nullptr || function == nullptr || version > CUDA_VERSION)
      return cudaErrorInvalidValue;
    if (std::strcmp(symbol, "cuTensorMapEncodeTiled") != 0)
      gpulab_sim::abi::unsupported(fmt::format("{} (the driver API)", symbol).c_str());
    const bool exists = version >= 12000;
    *function = exists ? reinterpret_cast<void*>(cuTensorMapEncodeTiled) : nullptr;
    if (status != nullptr)
      *status = exists ? cudaDriverEntryPointSuccess : cudaDriverEntryPointVersionNotSufficent;
    return cudaSuccess;
  });
}

cudaError_t cudaGetDriverEntryPoint(const char* symbol, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* status) {
  return cudaGetDriverEntryPointByVersion(symbol, function, CUDA_VERSION, flags, status);
}
