// Copies and memsets in three dimensions, and copies to and from CUDA arrays.
#include <fmt/core.h>

#include <optional>

#include "api/calls.hpp"
#include "api/copies.hpp"

#include "device.hpp"

namespace sim {
namespace {

/// One side of a copy: an array or plain memory, and a corner in it, with `x` in bytes.
struct Corner {
  cudaArray_const_t array;
  cudaPos at;
  cudaPitchedPtr memory{};
};

Corner corner_of(const void* memory, std::size_t pitch) {
  return {nullptr, {}, {const_cast<void*>(memory), pitch, 0, 0}};
}

/// Nothing, with a finding, if the box does not fit. Its width is in bytes.
std::optional<Rows> rows_of(const char* call, const Corner& corner, cudaExtent box) {
  const auto [x, y, z] = corner.at;
  const cudaPitchedPtr& memory = corner.memory;
  Image image{address_of(memory.ptr), {}, {0, memory.ysize, 0}, memory.pitch};
  bool fits = (box.depth == 1 && z == 0 && memory.ysize == 0) || y + box.height <= memory.ysize;
  fits &= x == 0 || memory.pitch == 0 || x + box.width <= memory.pitch;
  if (corner.array != nullptr) {
    const Image* array = resolve_array(corner.array);
    if (array == nullptr) return std::nullopt;
    image = *array;
    fits = x + box.width <= image.pitch && y + box.height <= image.rows() &&
           z + box.depth <= image.slices();
  } else if (memory.pitch == 0 && box.height == 1 && box.depth == 1) {
    image.pitch = box.width;  // one row needs none
  }
  if (fits)
    return Rows{pointer_to(image.at(x, y, z)), image.pitch, box.height, image.rows() * image.pitch};
  refuse(
      Kind::InvalidCopy,
      fmt::format("{} covers {} bytes x {} rows x {} slices from ({},{},{}), in {} of {} bytes x "
                  "{} rows{}",
                  call, box.width, box.height, box.depth, x, y, z,
                  corner.array != nullptr ? "a CUDA array" : "slices", image.pitch, image.rows(),
                  corner.array != nullptr ? fmt::format(" x {} slices", image.slices()) : ""),
      "cudaMemcpy3D counts the width in elements if it is given a CUDA array. All other widths "
      "are in bytes. A cudaPitchedPtr's ysize is the number of rows in a slice.");
  return std::nullopt;
}

cudaError_t copy_box(const char* call, const Corner& to, const Corner& from, cudaExtent box,
                     cudaMemcpyKind kind, std::optional<cudaStream_t> stream = {}) {
  return runtime_call([&] {
    if (box.width == 0 || box.height == 0 || box.depth == 0) return cudaSuccess;
    const std::optional<Rows> target = rows_of(call, to, box);
    const std::optional<Rows> source = target ? rows_of(call, from, box) : std::nullopt;
    if (!source) return cudaErrorInvalidValue;
    return copy_call(
        {call, box.width, box.height * box.depth, stream.value_or(nullptr), stream.has_value()},
        *target, *source, kind);
  });
}

cudaError_t fill_3d(const char* call, cudaPitchedPtr to, int value, cudaExtent box,
                    std::optional<cudaStream_t> stream) {
  return runtime_call([&] {
    if (box.height == 0 || box.depth == 0) return cudaSuccess;
    if (box.depth == 1) to.ysize = box.height;
    const std::optional<Rows> rows = rows_of(call, {nullptr, {}, to}, box);
    if (!rows) return cudaErrorInvalidValue;
    return fill_call(
        {call, box.width, box.height * box.depth, stream.value_or(nullptr), stream.has_value()},
        *rows, value);
  });
}

/// The older calls run on from one row of an array into the next.
cudaError_t copy_run(const Transfer& transfer, const Corner& corner, const void* other,
                     cudaMemcpyKind kind, bool to_array) {
  return runtime_call([&] {
    const Image* array = resolve_array(corner.array);
    if (array == nullptr) return cudaErrorInvalidValue;
    const Rows inside{pointer_to(array->at(corner.at.x, corner.at.y, 0)), transfer.width};
    const Rows outside{other, transfer.width};
    return copy_call(transfer, to_array ? inside : outside, to_array ? outside : inside, kind);
  });
}

}  // namespace

cudaError_t copy_3d(const char* call, const cudaMemcpy3DParms* copy,
                    std::optional<cudaStream_t> stream) {
  return runtime_call([&] {
    if (copy == nullptr) return cudaErrorInvalidValue;
    Corner to{copy->dstArray, copy->dstPos, copy->dstPtr};
    Corner from{copy->srcArray, copy->srcPos, copy->srcPtr};
    cudaExtent box = copy->extent;
    for (Corner* side : {&to, &from}) {
      if ((side->array == nullptr) == (side->memory.ptr == nullptr)) {
        return refuse(Kind::InvalidCopy,
                      fmt::format("{} needs either an array or a pointer as its {}", call,
                                  side == &to ? "destination" : "source"),
                      "Start from `cudaMemcpy3DParms copy = {};`, and set one of the two.");
      }
      if (side->array == nullptr) continue;
      const Image* array = resolve_array(side->array);
      if (array == nullptr) return cudaErrorInvalidValue;
      side->at.x *= array->texel_bytes();
      box.width = copy->extent.width * array->texel_bytes();
    }
    return copy_box(call, to, from, box, copy->kind, stream);
  });
}

}  // namespace sim

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return sim::fill_3d(__func__, to, value, extent, std::nullopt);
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return sim::fill_3d(__func__, to, value, extent, stream);
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return sim::copy_3d(__func__, copy, std::nullopt);
}
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return sim::copy_3d(__func__, copy, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return sim::copy_box(__func__, {to, {x, y, 0}}, sim::corner_of(from, pitch), {width, height, 1},
                       kind);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return sim::copy_box(__func__, {to, {x, y, 0}}, sim::corner_of(from, pitch), {width, height, 1},
                       kind, stream);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return sim::copy_box(__func__, sim::corner_of(to, pitch), {from, {x, y, 0}}, {width, height, 1},
                       kind);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return sim::copy_box(__func__, sim::corner_of(to, pitch), {from, {x, y, 0}}, {width, height, 1},
                       kind, stream);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  return sim::copy_box(__func__, {to, {to_x, to_y, 0}}, {from, {from_x, from_y, 0}},
                       {width, height, 1}, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return sim::copy_run({__func__, bytes, 1, nullptr, false}, {to, {x, y, 0}}, from, kind, true);
}
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_run({__func__, bytes, 1, stream, true}, {to, {x, y, 0}}, from, kind, true);
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return sim::copy_run({__func__, bytes, 1, nullptr, false}, {from, {x, y, 0}}, to, kind, false);
}
cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_run({__func__, bytes, 1, stream, true}, {from, {x, y, 0}}, to, kind, false);
}
