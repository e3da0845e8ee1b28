// CUDA arrays, and allocations in three dimensions.
#include <fmt/core.h>

#include "api/calls.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim {
namespace {

cudaError_t check_extent(cudaExtent extent, unsigned flags) {
  const bool layered = (flags & cudaArrayLayered) != 0;
  const bool is_cube = extent.width == extent.height && extent.depth > 0 &&
                       (layered ? extent.depth % 6 == 0 : extent.depth == 6);
  const bool fits = extent.depth > 0 && !layered
                        ? std::max({extent.width, extent.height, extent.depth}) <= max_texture_3d
                        : extent.width <= max_texture_width &&
                              extent.height <= max_texture_height &&
                              extent.depth <= max_texture_layers;
  if (fits && extent.width > 0 &&
      (layered ? extent.depth > 0 : extent.height > 0 || extent.depth == 0) &&
      ((flags & cudaArrayCubemap) == 0 || is_cube))
    return cudaSuccess;
  return refuse(Kind::InvalidLaunch,
                fmt::format("a CUDA array of this kind cannot have {} x {} x {} elements",
                            extent.width, extent.height, extent.depth),
                "The sizes are in elements, with 0 for the dimensions that it lacks. A cubemap "
                "has six square faces. cudaDeviceProp has the largest sizes.");
}

}  // namespace

const Image* resolve_array(cudaArray_const_t handle) {
  for (const Image& array : device.images.arrays) {
    if (static_cast<const void*>(&array) != handle) continue;
    const Allocation& memory = *device.arena.find(array.base);
    if (!memory.freed) return &array;
    report(explain_use_after_free(memory, "used here"));
    return nullptr;
  }
  refuse_undefined(Kind::InvalidLaunch, "a CUDA array is used that was never allocated",
                   "A cudaArray_t comes from cudaMallocArray or cudaMalloc3DArray.");
  return nullptr;
}

cudaError_t check_format(const cudaChannelFormatDesc& format) {
  const auto [x, y, z, w, kind] = format;
  const bool known_size = x == 32 || x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat);
  if (known_size && kind < cudaChannelFormatKindNone && (y == x || y == 0) && (z == y || z == 0) &&
      w == z)
    return cudaSuccess;
  return refuse(
      Kind::InvalidLaunch,
      kind == cudaChannelFormatKindNone
          ? "no texture can have elements of this type"
          : fmt::format("no texture can have channels of {}, {}, {} and {} bits", x, y, z, w),
      "It has 1, 2 or 4 channels, all of 8, 16 or 32 bits. Use float4 in place of "
      "float3, and int2 in place of double.",
      cudaErrorInvalidChannelDescriptor);
}

}  // namespace sim

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  *pointer = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width,
                         extent.height * extent.depth);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  using namespace sim;
  return runtime_call([&] {
    if (array == nullptr || format == nullptr) return cudaErrorInvalidValue;
    Image image{0, *format, extent, 0, flags};
    image.pitch = extent.width * image.texel_bytes();
    void* memory = nullptr;
    cudaError_t error = check_format(*format);
    if (error == cudaSuccess) error = check_extent(extent, flags);
    if (error == cudaSuccess) error = cudaMalloc(&memory, image.at(0, 0, image.slices()));
    if (error != cudaSuccess) return error;
    image.base = address_of(memory);
    Layout& layout = device.arena.find(image.base)->layout;
    layout.element_bytes = image.texel_bytes();
    layout.columns = extent.height > 0 ? extent.width : 0;
    *array = reinterpret_cast<cudaArray_t>(&device.images.arrays.emplace_back(image));
    return cudaSuccess;
  });
}
cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return sim::runtime_call([&] {
    if (array == nullptr) return cudaSuccess;
    const sim::Image* image = sim::resolve_array(array);
    return image != nullptr ? cudaFree(sim::pointer_to(image->base)) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return sim::runtime_call([&] {
    const sim::Image* image = sim::resolve_array(array);
    if (image == nullptr) return cudaErrorInvalidResourceHandle;
    if (format != nullptr) *format = image->format;
    if (extent != nullptr) *extent = image->extent;
    if (flags != nullptr) *flags = image->flags;
    return cudaSuccess;
  });
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
