// Makes and destroys texture and surface objects.
#include <fmt/core.h>

#include "api/calls.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Geometry;

Geometry geometry_of(const Image& array) {
  using enum Geometry;
  const bool layered = (array.flags & cudaArrayLayered) != 0;
  if ((array.flags & cudaArrayCubemap) != 0) return layered ? Cubes : Cube;
  if (array.extent.height == 0) return layered ? Lines : Line;
  return layered ? Planes : array.extent.depth == 0 ? Plane : Volume;
}

cudaError_t check_memory(const Image& image) {
  const Allocation* memory = device.arena.find(image.base);
  if (memory == nullptr) {
    return refuse(Kind::HostPointer, "a texture is given host memory or a null pointer",
                  "Give it memory from cudaMalloc or cudaMallocPitch.");
  }
  if (memory->freed) {
    report(explain_use_after_free(*memory, "it is given to a texture"));
    return cudaErrorInvalidValue;
  }
  if (const Offset offset = memory->offset_of(image.base); offset % texture_alignment != 0) {
    return refuse(Kind::Misaligned,
                  fmt::format("a texture starts at byte {} of {}", offset, memory->describe()),
                  "It must start at a multiple of 512 bytes. Add the offset to its coordinates.");
  }
  if (image.pitch % texture_pitch_alignment != 0 ||
      (image.extent.height > 0 && image.pitch < image.extent.width * image.texel_bytes())) {
    return refuse(Kind::Misaligned,
                  fmt::format("a texture with rows of {} bytes has a pitch of {}",
                              image.extent.width * image.texel_bytes(), image.pitch),
                  "The pitch is in bytes, and a multiple of 32. Use the one that cudaMallocPitch "
                  "gives. The width is in elements.");
  }
  return cudaSuccess;
}

cudaError_t find_image(View& view) {
  const auto& source = view.resource.res;
  Image& image = view.image;
  if (view.resource.resType == cudaResourceTypeArray) {
    const Image* array = resolve_array(source.array.array);
    if (array == nullptr) return cudaErrorInvalidResourceHandle;
    image = *array;
    view.geometry = geometry_of(image);
    return cudaSuccess;
  }
  if (view.is_surface) {
    return refuse(Kind::InvalidLaunch, "a surface is given plain memory",
                  "It needs a CUDA array. Kernels can write plain memory through a pointer.");
  }
  const bool linear = view.resource.resType == cudaResourceTypeLinear;
  image.format = linear ? source.linear.desc : source.pitch2D.desc;
  if (const cudaError_t error = check_format(image.format); error != cudaSuccess) return error;
  image.base = address_of(linear ? source.linear.devPtr : source.pitch2D.devPtr);
  image.extent = linear ? cudaExtent{source.linear.sizeInBytes / image.texel_bytes(), 0, 0}
                        : cudaExtent{source.pitch2D.width, source.pitch2D.height, 0};
  image.pitch = linear ? 0 : source.pitch2D.pitchInBytes;
  view.geometry = linear ? Geometry::Buffer : Geometry::Plane;
  return linear || (image.extent.width > 0 && image.extent.height > 0) ? check_memory(image)
                                                                       : cudaErrorInvalidValue;
}

cudaError_t check_options(const View& view) {
  const cudaTextureDesc& options = view.options;
  const bool floats = view.image.format.f == cudaChannelFormatKindFloat;
  const bool scaled = options.readMode == cudaReadModeNormalizedFloat;
  if (static_cast<unsigned>(options.sRGB | options.seamlessCubemap) > 1) {
    return refuse_undefined(Kind::InvalidLaunch, "a cudaTextureDesc has garbage in its fields",
                            "Start from `cudaTextureDesc options = {};`, and set what you need.");
  }
  if (options.sRGB != 0 || options.seamlessCubemap != 0)
    gpulab_sim::abi::unsupported("sRGB textures and seamless cubemaps");
  if (scaled && view.image.format.x == 32) {
    return refuse(Kind::InvalidLaunch, "a texture with 32-bit channels is read as normalised",
                  "cudaReadModeNormalizedFloat is for integers of 8 or 16 bits. Use "
                  "cudaReadModeElementType.",
                  cudaErrorInvalidNormSetting);
  }
  if (options.filterMode == cudaFilterModeLinear && !floats && !scaled &&
      view.geometry != Geometry::Buffer) {
    return refuse(Kind::InvalidLaunch, "a texture that gives integers has linear filtering",
                  "Only floats can be filtered. Use cudaFilterModePoint, or "
                  "cudaReadModeNormalizedFloat for integers of 8 or 16 bits.",
                  cudaErrorInvalidFilterSetting);
  }
  return cudaSuccess;
}

cudaError_t create_view(unsigned long long* handle, const cudaResourceDesc* resource,
                        const cudaTextureDesc* options, bool surface) {
  return runtime_call([&] {
    if (handle == nullptr || resource == nullptr || options == nullptr)
      return cudaErrorInvalidValue;
    View view{{}, {}, *resource, *options, surface, site_here()};
    cudaError_t error = find_image(view);
    if (error == cudaSuccess) error = check_options(view);
    if (error != cudaSuccess) return error;
    device.images.views.push_back(view);
    *handle = device.images.views.size();
    return cudaSuccess;
  });
}

template <class Use>
cudaError_t with_view(unsigned long long handle, bool surface, Use use) {
  return runtime_call([&] {
    View* view = device.images.find_view(handle, surface);
    if (view == nullptr || view->destroyed_at != no_site) {
      return refuse_undefined(
          view != nullptr ? Kind::UseAfterFree : Kind::InvalidLaunch,
          fmt::format("a {} object is used {}", surface ? "surface" : "texture",
                      view != nullptr ? "after it was destroyed" : "that was never created"),
          "Create it before its first use, and destroy it once, after its last.");
    }
    use(*view);
    return cudaSuccess;
  });
}

cudaError_t destroy_view(unsigned long long handle, bool surface) {
  if (handle == 0) return cudaSuccess;
  return with_view(handle, surface, [](View& view) { view.destroyed_at = site_here(); });
}

}  // namespace
}  // namespace sim

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* options,
                                    const cudaResourceViewDesc* /*view*/) {
  return sim::create_view(texture, resource, options, false);
}
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  const cudaTextureDesc none{};
  return sim::create_view(surface, resource, &none, true);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return sim::destroy_view(texture, false);
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return sim::destroy_view(surface, true);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
  return sim::with_view(texture, false, [&](const sim::View& view) { *resource = view.resource; });
}
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* options, cudaTextureObject_t texture) {
  return sim::with_view(texture, false, [&](const sim::View& view) { *options = view.options; });
}
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
  return sim::with_view(surface, true, [&](const sim::View& view) { *resource = view.resource; });
}
