// How CUDA's libraries name the type behind a void pointer.
#pragma once

#define GPULAB_SIM_DATA_TYPES(X) \
  X(CUDA_R_32F, 0)               \
  X(CUDA_R_64F, 1)               \
  X(CUDA_R_16F, 2)               \
  X(CUDA_R_8I, 3)                \
  X(CUDA_C_32F, 4)               \
  X(CUDA_C_64F, 5)               \
  X(CUDA_C_16F, 6)               \
  X(CUDA_R_8U, 8)                \
  X(CUDA_R_32I, 10)              \
  X(CUDA_R_16BF, 14)             \
  X(CUDA_R_8F_E4M3, 28)          \
  X(CUDA_R_8F_E5M2, 29)

#define GPULAB_SIM_DATA_TYPE(name, value) name = (value),
enum cudaDataType_t : int { GPULAB_SIM_DATA_TYPES(GPULAB_SIM_DATA_TYPE) };
#undef GPULAB_SIM_DATA_TYPE
using cudaDataType = cudaDataType_t;

enum libraryPropertyType_t { MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL };
using libraryPropertyType = libraryPropertyType_t;

namespace gpulab_sim::libraries {

inline const char* name_of(cudaDataType type) {
#define GPULAB_SIM_DATA_TYPE(name, value) \
  if (type == (name)) return #name;
  GPULAB_SIM_DATA_TYPES(GPULAB_SIM_DATA_TYPE)
#undef GPULAB_SIM_DATA_TYPE
  return "an unknown type";
}

}  // namespace gpulab_sim::libraries
