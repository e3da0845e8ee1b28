// Only the compiler knows how large a local or global array is, and what type a value had before it
// became an int. So copies and memsets tell the runtime that before they run.
#pragma once

#include <type_traits>

#include "abi.hpp"
#include "runtime_api.hpp"

namespace gpulab_sim {

/// The most bytes that can lie from `pointer` on. It is SIZE_MAX when the compiler cannot tell.
GPULAB_SIM_INLINE size_t room_at(const void* pointer) {
#if __has_builtin(__builtin_dynamic_object_size)
  return __builtin_dynamic_object_size(pointer, 0);
#else
  return __builtin_object_size(pointer, 0);
#endif
}

template <class T, class Value>
GPULAB_SIM_INLINE int memset_byte(const char* call, Value value, size_t bytes) {
  using Element = std::conditional_t<std::is_arithmetic_v<T>, T, char>;
  return abi::memset_byte(call,
                          {static_cast<long double>(value), std::is_floating_point_v<Value>,
                           sizeof(Element) <= 8 && sizeof(Element) <= bytes ? sizeof(Element) : 1,
                           std::is_floating_point_v<Element>, std::is_signed_v<Element>});
}

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

}  // namespace gpulab_sim

// As in the C library's fortified headers, these definitions serve for inlining alone.
#define GPULAB_SIM_COPY(name, to_room, from_room, parameters, arguments)             \
  namespace gpulab_sim {                                                             \
  cudaError_t plain_##name parameters __asm__(#name);                                \
  }                                                                                  \
  extern "C" {                                                                       \
  extern __attribute__((gnu_inline)) GPULAB_SIM_INLINE cudaError_t name parameters { \
    using namespace gpulab_sim;                                                      \
    gpulab_sim::abi::expect_copy(to_room, from_room);                                \
    return plain_##name arguments;                                                   \
  }                                                                                  \
  }
GPULAB_SIM_COPY(cudaMemcpy, room_at(to), room_at(from),
                (void* to, const void* from, size_t bytes, cudaMemcpyKind kind),
                (to, from, bytes, kind))
GPULAB_SIM_COPY(cudaMemcpyAsync, room_at(to), room_at(from),
                (void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                 cudaStream_t stream),
                (to, from, bytes, kind, stream))
GPULAB_SIM_COPY(cudaMemcpy2D, room_at(to), room_at(from),
                (void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                 size_t height, cudaMemcpyKind kind),
                (to, to_pitch, from, from_pitch, width, height, kind))
GPULAB_SIM_COPY(cudaMemcpy2DAsync, room_at(to), room_at(from),
                (void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream),
                (to, to_pitch, from, from_pitch, width, height, kind, stream))
GPULAB_SIM_COPY(cudaMemcpyToSymbol, SIZE_MAX, room_at(from),
                (const void* symbol, const void* from, size_t bytes, size_t offset,
                 cudaMemcpyKind kind),
                (symbol, from, bytes, offset, kind))
GPULAB_SIM_COPY(cudaMemcpyToSymbolAsync, SIZE_MAX, room_at(from),
                (const void* symbol, const void* from, size_t bytes, size_t offset,
                 cudaMemcpyKind kind, cudaStream_t stream),
                (symbol, from, bytes, offset, kind, stream))
GPULAB_SIM_COPY(cudaMemcpyFromSymbol, room_at(to), SIZE_MAX,
                (void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
                (to, symbol, bytes, offset, kind))
GPULAB_SIM_COPY(cudaMemcpyFromSymbolAsync, room_at(to), SIZE_MAX,
                (void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                 cudaStream_t stream),
                (to, symbol, bytes, offset, kind, stream))
#undef GPULAB_SIM_COPY

template <class T, gpulab_sim::Arithmetic Value>
GPULAB_SIM_INLINE cudaError_t cudaMemset(T* to, Value value, size_t bytes) {
  return cudaMemset(static_cast<void*>(to), gpulab_sim::memset_byte<T>(__func__, value, bytes),
                    bytes);
}
template <class T, gpulab_sim::Arithmetic Value>
GPULAB_SIM_INLINE cudaError_t cudaMemsetAsync(T* to, Value value, size_t bytes,
                                              cudaStream_t stream = nullptr) {
  return cudaMemsetAsync(static_cast<void*>(to), gpulab_sim::memset_byte<T>(__func__, value, bytes),
                         bytes, stream);
}
template <class T, gpulab_sim::Arithmetic Value>
GPULAB_SIM_INLINE cudaError_t cudaMemset2D(T* to, size_t pitch, Value value, size_t width,
                                           size_t height) {
  return cudaMemset2D(static_cast<void*>(to), pitch,
                      gpulab_sim::memset_byte<T>(__func__, value, width), width, height);
}
template <class T, gpulab_sim::Arithmetic Value>
GPULAB_SIM_INLINE cudaError_t cudaMemset2DAsync(T* to, size_t pitch, Value value, size_t width,
                                                size_t height, cudaStream_t stream = nullptr) {
  return cudaMemset2DAsync(static_cast<void*>(to), pitch,
                           gpulab_sim::memset_byte<T>(__func__, value, width), width, height,
                           stream);
}
