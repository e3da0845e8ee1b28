// For clangd only: the names from CUDA's driver that <gpulab/hopper.hpp> uses, and the simulator
// lacks.
#pragma once

#include <cuda_runtime.h>

using cuuint32_t = unsigned;
using cuuint64_t = unsigned long;

struct alignas(64) CUtensorMap {
  cuuint64_t opaque[16];
};

enum CUresult { CUDA_SUCCESS };
enum {
  cudaEnableDefault,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
  CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
  CU_TENSOR_MAP_INTERLEAVE_NONE,
  CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
  CU_TENSOR_MAP_SWIZZLE_128B
};

using PFN_cuTensorMapEncodeTiled_v12000 = CUresult (*)(CUtensorMap* map, ...);

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long flags);
