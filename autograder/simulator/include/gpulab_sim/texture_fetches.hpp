// What kernels do with textures and surfaces.
#pragma once

#include <cstdint>

#include "textures.hpp"

namespace gpulab_sim {
namespace abi {

enum class Geometry : std::uint8_t { Buffer, Line, Plane, Volume, Lines, Planes, Cube, Cubes };

/// Four channels of 32 bits, or the bytes of one access to a surface.
using Texel = unsigned __int128;

/// For a Buffer, `layer` is the index.
Texel sample(cudaTextureObject_t texture, Geometry geometry, int layer, float x = 0, float y = 0,
             float z = 0) noexcept;
Texel gather(cudaTextureObject_t texture, float x, float y, int channel) noexcept;
/// `x` is in bytes.
Texel read_surface(cudaSurfaceObject_t surface, int x, int y, int z, int bytes,
                   cudaSurfaceBoundaryMode mode) noexcept;
void write_surface(cudaSurfaceObject_t surface, int x, int y, int z, int bytes,
                   cudaSurfaceBoundaryMode mode, Texel value) noexcept;

}  // namespace abi

/// As on a GPU, a channel's bits are kept, whatever the type that is asked for.
template <class T>
GPULAB_SIM_INLINE T from_channels(abi::Texel texel) {
  if constexpr (std::is_floating_point_v<T>) {
    return __builtin_bit_cast(T, static_cast<std::uint32_t>(texel));
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(texel);
  } else {
    using Channel = decltype(T::x);
    T value;
    value.x = from_channels<Channel>(texel);
    if constexpr (sizeof(T) > sizeof(Channel)) value.y = from_channels<Channel>(texel >> 32);
    if constexpr (sizeof(T) > 2 * sizeof(Channel)) {
      value.z = from_channels<Channel>(texel >> 64);
      value.w = from_channels<Channel>(texel >> 96);
    }
    return value;
  }
}

template <class T>
union SurfaceValue {
  abi::Texel bytes;
  T value;
};

}  // namespace gpulab_sim

#define GPULAB_SIM_LIST(...) __VA_ARGS__
#define GPULAB_SIM_FETCH(name, parameters, function, ...)                              \
  template <class T>                                                                   \
  GPULAB_SIM_INLINE T name(cudaTextureObject_t texture, GPULAB_SIM_LIST parameters) {  \
    using namespace gpulab_sim::abi;                                                   \
    return gpulab_sim::from_channels<T>(function(texture, __VA_ARGS__));               \
  }                                                                                    \
  template <class T, class... Coordinates>                                             \
  GPULAB_SIM_INLINE void name(T* to, cudaTextureObject_t texture, Coordinates... at) { \
    *to = name<T>(texture, at...);                                                     \
  }
GPULAB_SIM_FETCH(tex1Dfetch, (int x), sample, Geometry::Buffer, x)
GPULAB_SIM_FETCH(tex1D, (float x), sample, Geometry::Line, 0, x)
GPULAB_SIM_FETCH(tex2D, (float x, float y), sample, Geometry::Plane, 0, x, y)
GPULAB_SIM_FETCH(tex3D, (float x, float y, float z), sample, Geometry::Volume, 0, x, y, z)
GPULAB_SIM_FETCH(tex1DLayered, (float x, int layer), sample, Geometry::Lines, layer, x)
GPULAB_SIM_FETCH(tex2DLayered, (float x, float y, int layer), sample, Geometry::Planes, layer, x, y)
GPULAB_SIM_FETCH(texCubemap, (float x, float y, float z), sample, Geometry::Cube, 0, x, y, z)
GPULAB_SIM_FETCH(texCubemapLayered, (float x, float y, float z, int layer), sample, Geometry::Cubes,
                 layer, x, y, z)
GPULAB_SIM_FETCH(tex2Dgather, (float x, float y, int channel = 0), gather, x, y, channel)
#undef GPULAB_SIM_FETCH

#define GPULAB_SIM_SURFACE(name, parameters, ...)                                           \
  template <class T>                                                                        \
  GPULAB_SIM_INLINE T name##read(cudaSurfaceObject_t surface, GPULAB_SIM_LIST parameters,   \
                                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {     \
    return gpulab_sim::SurfaceValue<T>{                                                     \
        gpulab_sim::abi::read_surface(surface, __VA_ARGS__, sizeof(T), mode)}               \
        .value;                                                                             \
  }                                                                                         \
  template <class T, class... Rest>                                                         \
  GPULAB_SIM_INLINE void name##read(T* to, cudaSurfaceObject_t surface, Rest... rest) {     \
    *to = name##read<T>(surface, rest...);                                                  \
  }                                                                                         \
  template <class T>                                                                        \
  GPULAB_SIM_INLINE void name##write(T value, cudaSurfaceObject_t surface,                  \
                                     GPULAB_SIM_LIST parameters,                            \
                                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    gpulab_sim::abi::write_surface(surface, __VA_ARGS__, sizeof(T), mode,                   \
                                   gpulab_sim::SurfaceValue<T>{.value = value}.bytes);      \
  }
GPULAB_SIM_SURFACE(surf1D, (int x), x, 0, 0)
GPULAB_SIM_SURFACE(surf2D, (int x, int y), x, y, 0)
GPULAB_SIM_SURFACE(surf3D, (int x, int y, int z), x, y, z)
GPULAB_SIM_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
GPULAB_SIM_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
GPULAB_SIM_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
GPULAB_SIM_SURFACE(surfCubemapLayered, (int x, int y, int face), x, y, face)
#undef GPULAB_SIM_SURFACE
#undef GPULAB_SIM_LIST
