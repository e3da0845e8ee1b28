// The stand-in for cuBLASLt: the descriptors of a matrix, a product and a search for algorithms.
#pragma once

#include <cstdint>
#include <cstring>

#include "blas_handle.hpp"

// Each attribute's name, value and size in bytes.
#define GPULAB_SIM_LAYOUT_ATTRIBUTES(X)       \
  X(CUBLASLT_MATRIX_LAYOUT_TYPE, 0, 4)        \
  X(CUBLASLT_MATRIX_LAYOUT_ORDER, 1, 4)       \
  X(CUBLASLT_MATRIX_LAYOUT_ROWS, 2, 8)        \
  X(CUBLASLT_MATRIX_LAYOUT_COLS, 3, 8)        \
  X(CUBLASLT_MATRIX_LAYOUT_LD, 4, 8)          \
  X(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 5, 4) \
  X(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, 6, 8)
#define GPULAB_SIM_PRODUCT_ATTRIBUTES(X)                   \
  X(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 0, 4)               \
  X(CUBLASLT_MATMUL_DESC_SCALE_TYPE, 1, 4)                 \
  X(CUBLASLT_MATMUL_DESC_POINTER_MODE, 2, 4)               \
  X(CUBLASLT_MATMUL_DESC_TRANSA, 3, 4)                     \
  X(CUBLASLT_MATMUL_DESC_TRANSB, 4, 4)                     \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE, 7, 4)                   \
  X(CUBLASLT_MATMUL_DESC_BIAS_POINTER, 8, 8)               \
  X(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, 10, 8)         \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, 11, 8)      \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 12, 8)           \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, 13, 8) \
  X(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, 26, 4)
#define GPULAB_SIM_PREFERENCE_ATTRIBUTES(X)           \
  X(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, 1, 8)   \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, 5, 4) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, 6, 4) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, 7, 4) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, 8, 4)

enum cublasLtOrder_t : int { CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW };
enum cublasLtPointerMode_t : int { CUBLASLT_POINTER_MODE_HOST, CUBLASLT_POINTER_MODE_DEVICE };
enum cublasLtEpilogue_t : int {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU = 2,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512,
};

namespace gpulab_sim::libraries::lt {

template <class Attribute, int Count>
struct Descriptor {
  Life life = Life::Alive;
  long long values[Count] = {};

  template <class T = long long>
  [[nodiscard]] T get(Attribute attribute) const {
    return (T)values[attribute];
  }
};

template <class Object>
cublasStatus_t create(const char* name, Object** result, const Object& initial) {
  return blas::attempt(Call(name), [&](const Call& call) {
    call.require_not_null("descriptor", result);
    *result = new Object(initial);
  });
}

template <class Object>
cublasStatus_t destroy(const char* name, Object* object) {
  return blas::attempt(Call(name), [&](const Call& call) {
    if (object != nullptr) call.alive("descriptor", object).life = Life::Destroyed;
  });
}

inline void require_buffer(const Call& call, int attribute, std::size_t size, const void* buffer,
                           std::size_t given) {
  if (size == 0) {
    call.refuse(Refusal::NotSupported, "unsupported", "It needs a GPU.",
                "the simulator's stand-in lacks attribute %d", attribute);
  }
  call.require(given == size, "Pass a variable of the attribute's type, and its sizeof.",
               "`sizeInBytes` is %zu, but the attribute has %zu bytes", given, size);
  call.require_not_null("buf", buffer);
}

template <class Object, class Attribute>
cublasStatus_t set(const char* name, Object* object, Attribute attribute, const void* buffer,
                   std::size_t size) {
  return blas::attempt(Call(name), [&](const Call& call) {
    require_buffer(call, attribute, Object::size_of(attribute), buffer, size);
    call.alive("descriptor", object).values[attribute] =
        size == 4 ? *static_cast<const int*>(buffer) : *static_cast<const long long*>(buffer);
  });
}

template <class Object, class Attribute>
cublasStatus_t get(const char* name, Object* object, Attribute attribute, void* buffer,
                   std::size_t size, std::size_t* written) {
  return blas::attempt(Call(name), [&](const Call& call) {
    if (written != nullptr) *written = Object::size_of(attribute);
    if (written != nullptr && size == 0) return;
    require_buffer(call, attribute, Object::size_of(attribute), buffer, size);
    std::memcpy(buffer, &call.alive("descriptor", object).values[attribute], size);
  });
}

}  // namespace gpulab_sim::libraries::lt

#define GPULAB_SIM_ENUMERATOR(name, value, bytes) name = value,
#define GPULAB_SIM_SIZE(name, value, bytes) attribute == name ? bytes:
#define GPULAB_SIM_DESCRIPTOR(name, Attribute, attributes, count)                                 \
  enum Attribute : int { attributes(GPULAB_SIM_ENUMERATOR) };                                     \
  struct name##Opaque_t : gpulab_sim::libraries::lt::Descriptor<Attribute, count> {               \
    static std::size_t size_of(Attribute attribute) { return attributes(GPULAB_SIM_SIZE) 0; }     \
  };                                                                                              \
  using name##_t = name##Opaque_t*;                                                               \
  inline cublasStatus_t name##Destroy(name##_t descriptor) {                                      \
    return gpulab_sim::libraries::lt::destroy(__func__, descriptor);                              \
  }                                                                                               \
  inline cublasStatus_t name##SetAttribute(name##_t descriptor, Attribute attr, const void* buf,  \
                                           std::size_t sizeInBytes) {                             \
    return gpulab_sim::libraries::lt::set(__func__, descriptor, attr, buf, sizeInBytes);          \
  }                                                                                               \
  inline cublasStatus_t name##GetAttribute(name##_t descriptor, Attribute attr, void* buf,        \
                                           std::size_t sizeInBytes, std::size_t* written) {       \
    return gpulab_sim::libraries::lt::get(__func__, descriptor, attr, buf, sizeInBytes, written); \
  }
GPULAB_SIM_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t,
                      GPULAB_SIM_LAYOUT_ATTRIBUTES, 7)
GPULAB_SIM_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t,
                      GPULAB_SIM_PRODUCT_ATTRIBUTES, 27)
GPULAB_SIM_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t,
                      GPULAB_SIM_PREFERENCE_ATTRIBUTES, 9)
#undef GPULAB_SIM_DESCRIPTOR
#undef GPULAB_SIM_SIZE
#undef GPULAB_SIM_ENUMERATOR

inline cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type,
                                                 std::uint64_t rows, std::uint64_t cols,
                                                 std::int64_t ld) {
  cublasLtMatrixLayoutOpaque_t initial;
  initial.values[CUBLASLT_MATRIX_LAYOUT_TYPE] = type;
  initial.values[CUBLASLT_MATRIX_LAYOUT_ROWS] = rows;
  initial.values[CUBLASLT_MATRIX_LAYOUT_COLS] = cols;
  initial.values[CUBLASLT_MATRIX_LAYOUT_LD] = ld;
  initial.values[CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = 1;
  return gpulab_sim::libraries::lt::create(__func__, layout, initial);
}

inline cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* descriptor,
                                               cublasComputeType_t computeType,
                                               cudaDataType scaleType) {
  cublasLtMatmulDescOpaque_t initial;
  initial.values[CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = computeType;
  initial.values[CUBLASLT_MATMUL_DESC_SCALE_TYPE] = scaleType;
  initial.values[CUBLASLT_MATMUL_DESC_EPILOGUE] = CUBLASLT_EPILOGUE_DEFAULT;
  initial.values[CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = -1;  // as the result's
  return gpulab_sim::libraries::lt::create(__func__, descriptor, initial);
}

inline cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
  return gpulab_sim::libraries::lt::create(__func__, preference, {});
}
