// The stand-in for cuBLAS: statuses, options and the handle.
#pragma once

#include "blas_options.hpp"
#include "call.hpp"

// Each status, its value and its text.
#define GPULAB_SIM_BLAS_STATUSES(X)                                                 \
  X(CUBLAS_STATUS_SUCCESS, 0, "success")                                            \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")            \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3, "an allocation failed")                          \
  X(CUBLAS_STATUS_INVALID_VALUE, 7, "an argument has an invalid value")             \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8, "the device lacks a feature")                   \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to device memory failed")           \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to run on the device") \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")               \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "this use is not supported")                   \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the licence check failed")

#define GPULAB_SIM_STATUS(name, value, text) name = value,
enum cublasStatus_t : int { GPULAB_SIM_BLAS_STATUSES(GPULAB_SIM_STATUS) };
#undef GPULAB_SIM_STATUS

inline const char* cublasGetStatusName(cublasStatus_t status) {
#define GPULAB_SIM_STATUS(name, value, text) \
  if (status == name) return #name;
  GPULAB_SIM_BLAS_STATUSES(GPULAB_SIM_STATUS)
#undef GPULAB_SIM_STATUS
  return "unrecognized status";
}

inline const char* cublasGetStatusString(cublasStatus_t status) {
#define GPULAB_SIM_STATUS(name, value, text) \
  if (status == name) return text;
  GPULAB_SIM_BLAS_STATUSES(GPULAB_SIM_STATUS)
#undef GPULAB_SIM_STATUS
  return "unrecognized status";
}

struct cublasContext : gpulab_sim::libraries::Context {
  gpulab_sim::libraries::Life life = gpulab_sim::libraries::Life::Alive;
  cublasMath_t math = CUBLAS_DEFAULT_MATH;  // remembered, and without effect
};
using cublasHandle_t = cublasContext*;

namespace gpulab_sim::libraries::blas {

inline cublasStatus_t status_of(Refusal why) {
  switch (why) {
    case Refusal::NoHandle:
      return CUBLAS_STATUS_NOT_INITIALIZED;
    case Refusal::NoMemory:
      return CUBLAS_STATUS_ALLOC_FAILED;
    case Refusal::InvalidValue:
      return CUBLAS_STATUS_INVALID_VALUE;
    case Refusal::NotSupported:
      return CUBLAS_STATUS_NOT_SUPPORTED;
    default:
      return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

template <class Body>
cublasStatus_t attempt(const Call& call, Body body) {
  try {
    body(call);
    return CUBLAS_STATUS_SUCCESS;
  } catch (const Refused& refused) {
    return status_of(refused.why);
  }
}

template <class Body>
cublasStatus_t with_handle(const Call& call, cublasHandle_t handle, Body body) {
  return attempt(call, [&](const Call&) {
    call.alive("handle", handle, Refusal::NoHandle);
    body(call);
  });
}

/// Runs a routine on floats (S) or doubles (D).
template <class T, class Body>
cublasStatus_t compute(const char* name, cublasHandle_t handle, Body body) {
  const char* letters = name[6] == 'I' ? "sd" : "SD";  // cublasIsamax, but cublasSaxpy
  return with_handle(Call(name, letters[sizeof(T) == sizeof(double)]), handle,
                     [&](const Call& call) {
                       wait_for_turn(*handle);
                       body(call);
                     });
}

template <class T>
cublasStatus_t get_option(const char* name, cublasHandle_t handle, T* result,
                          T (*read)(const cublasContext&)) {
  return with_handle(Call(name), handle, [&](const Call& call) {
    call.require_not_null("result", result);
    *result = read(*handle);
  });
}

}  // namespace gpulab_sim::libraries::blas

inline cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  using namespace gpulab_sim::libraries;
  return blas::attempt(Call("cublasCreate"),
                       [&](const Call& call) { create_handle(call, handle); });
}

inline cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call("cublasDestroy"), handle,
                           [&](const Call&) { destroy_handle(*handle); });
}

inline cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call("cublasSetStream"), handle,
                           [&](const Call&) { handle->stream = stream; });
}

inline cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call("cublasSetPointerMode"), handle, [&](const Call& call) {
    call.require_choice("mode", mode, 2);
    handle->scalars_on_device = mode == CUBLAS_POINTER_MODE_DEVICE;
  });
}

inline cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call("cublasSetMathMode"), handle, [&](const Call& call) {
    call.require_choice("mode", mode, 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
    handle->math = mode;
  });
}

inline cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call("cublasSetWorkspace"), handle, [&](const Call& call) {
    if (workspace != nullptr && bytes > 0) call.require_on_device("workspace", workspace);
  });
}

inline cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
  using namespace gpulab_sim::libraries;
  return blas::attempt(Call("cublasGetVersion"), [&](const Call& call) {
    call.require_not_null("version", version);
    *version = CUBLAS_VERSION;
  });
}

inline cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return gpulab_sim::libraries::blas::get_option<cudaStream_t>(
      "cublasGetStream", handle, stream, [](const cublasContext& from) { return from.stream; });
}

inline cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return gpulab_sim::libraries::blas::get_option<cublasPointerMode_t>(
      "cublasGetPointerMode", handle, mode, [](const cublasContext& from) {
        return from.scalars_on_device ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST;
      });
}

inline cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return gpulab_sim::libraries::blas::get_option<cublasMath_t>(
      "cublasGetMathMode", handle, mode, [](const cublasContext& from) { return from.math; });
}
