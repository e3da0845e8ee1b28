// Every copy and memset moves rows of bytes.
#pragma once

#include <cstdint>
#include <optional>

#include "gpulab_sim/arrays.hpp"

namespace sim {

struct Transfer {
  const char* call;
  std::size_t width;
  std::size_t height;  // the rows of all slices
  cudaStream_t stream;
  bool async;
};

/// Where the rows of a source or a destination lie.
struct Rows {
  const void* first;
  std::size_t pitch;
  std::size_t per_slice = SIZE_MAX;
  std::size_t slice_pitch = 0;
};

/// What a memset repeats: the lowest `bytes` of `value`.
struct FillValue {
  unsigned value;
  std::size_t bytes = 1;
};

cudaError_t copy_call(const Transfer& transfer, const Rows& to, const Rows& from,
                      cudaMemcpyKind kind);
/// With a stream, it is asynchronous.
cudaError_t copy_3d(const char* call, const cudaMemcpy3DParms* copy,
                    std::optional<cudaStream_t> stream);
cudaError_t fill_call(const Transfer& transfer, const Rows& to, FillValue pattern);
/// With the value that a program gives to cudaMemset.
cudaError_t fill_call(const Transfer& transfer, const Rows& to, int value);

}  // namespace sim
