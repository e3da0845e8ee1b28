// What the texture unit computes. The widths and roundings were measured on an H200.
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "gpulab_sim/half/formats.hpp"
#include "hooks/texels.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Format;
using gpulab_sim::abi::Geometry;
using gpulab_sim::abi::Texel;

constexpr int whole_weight = 256;
constexpr long outside = -1;

/// A double holds any channel exactly.
using Channels = std::array<double, 4>;

/// The two texels on either side of a coordinate, and the weight of the second.
struct TexelPair {
  std::array<long, 2> index;
  int weight;
};

long apply_address_mode(long index, long size, cudaTextureAddressMode mode) {
  if (index >= 0 && index < size) return index;
  if (mode == cudaAddressModeBorder) return outside;
  if (mode == cudaAddressModeClamp) return index < 0 ? 0 : size - 1;
  const long period = mode == cudaAddressModeMirror ? 2 * size : size;
  index = (index % period + period) % period;
  return index < size ? index : period - 1 - index;
}

TexelPair locate(double at, long size, cudaTextureAddressMode mode, bool normalised, bool blend) {
  constexpr double far = 1e9;
  at = std::isnan(at) ? 0 : std::clamp(at, -far, far);
  if (normalised) {
    const double steps = static_cast<double>(
        whole_weight * std::max<std::uint64_t>(std::bit_ceil<std::uint64_t>(size), 8192));
    at = std::floor(at * steps) / steps * static_cast<double>(size);
  } else if (mode != cudaAddressModeBorder) {
    mode = cudaAddressModeClamp;
  }
  const auto fixed =
      static_cast<long>(std::floor(blend ? (at - 0.5) * whole_weight + 0.5 : at * whole_weight));
  const long first = fixed >> 8;
  if (!blend) return {{apply_address_mode(first, size, mode), outside}, 0};
  return {{apply_address_mode(first, size, mode), apply_address_mode(first + 1, size, mode)},
          static_cast<int>(fixed & 255)};
}

/// The eight corners' weights, with x running fastest. They always add up to a whole.
std::array<int, 8> corner_weights(int x, int y, int z) {
  std::array<int, 8> weights{};
  for (const int slice : {0, 4}) {
    const int share = slice == 0 ? whole_weight - z : z;
    const int right = (share * x + 128) / whole_weight;
    const int left = share - right;
    weights[slice + 2] = (left * y + 127) / whole_weight;
    weights[slice + 3] = (right * y + 128) / whole_weight;
    weights[slice] = left - weights[slice + 2];
    weights[slice + 1] = right - weights[slice + 3];
  }
  return weights;
}

class Sampler {
 public:
  Sampler(cudaTextureObject_t handle, Geometry geometry, Address caller)
      : view_(use_texture(handle, geometry)), image_(view_.image), caller_(caller) {}

  [[nodiscard]] Texel fetch(int index) const {
    return static_cast<std::size_t>(index) < image_.extent.width ? unfiltered(index, 0, 0, 0) : 0;
  }

  [[nodiscard]] Texel sample(unsigned layer, float x, float y, float z) const {
    const bool cube = view_.geometry >= Geometry::Cube;
    const bool blend = view_.options.filterMode == cudaFilterModeLinear;
    long slice = std::min<long>(layer, static_cast<long>(image_.slices()) / (cube ? 6 : 1) - 1);
    if (cube) slice = 6 * slice + choose_face(x, y, z);
    const TexelPair across = along(0, x, blend);
    const TexelPair down = along(1, y, blend);
    const TexelPair deep =
        view_.geometry == Geometry::Volume ? along(2, z, blend) : TexelPair{{slice, slice}, 0};
    if (!blend) return unfiltered(across.index[0], down.index[0], deep.index[0], 0);

    const std::array<int, 8> weights = corner_weights(across.weight, down.weight, deep.weight);
    Channels sum{};
    for (std::size_t corner = 0; corner < weights.size(); ++corner) {
      if (weights[corner] == 0) continue;
      const Channels texel = values(read(across.index[corner & 1], down.index[corner >> 1 & 1],
                                         deep.index[corner >> 2], corner));
      for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i] += texel[i] * weights[corner] / whole_weight;
    }
    if (is_scaled()) {
      const double steps = is_signed() ? 32767 : 65535;
      for (double& value : sum) value = std::floor(value * steps / largest() + 0.5) / steps;
    }
    return as_floats(sum);
  }

  [[nodiscard]] Texel gather(float x, float y, int channel) const {
    const TexelPair across = along(0, x, true);
    const TexelPair down = along(1, y, true);
    Texel result = 0;
    for (const std::size_t corner : {0, 1, 3, 2}) {
      const Texel texel = unfiltered(across.index[corner & 1], down.index[corner >> 1], 0, corner);
      result = result << 32 | static_cast<std::uint32_t>(texel >> 32 * (channel & 3));
    }
    return result;
  }

 private:
  /// As a fetch of integers gives them.
  using Bits = std::array<std::uint32_t, 4>;

  /// Also turns the direction into coordinates on that face.
  static int choose_face(float& x, float& y, float z) {
    const float most = std::max({std::abs(x), std::abs(y), std::abs(z)});
    const int face = std::abs(z) == most ? 4 + (z < 0) : std::abs(y) == most ? 2 + (y < 0) : x < 0;
    const float s = std::array{-z, z, x, x, x, -x}[face];
    const float t = std::array{-y, -y, z, -z, -y, -y}[face];
    x = (s / most + 1) / 2;
    y = (t / most + 1) / 2;
    return face;
  }

  [[nodiscard]] TexelPair along(int axis, float at, bool blend) const {
    const std::size_t size = std::array{image_.extent.width, image_.rows(), image_.slices()}[axis];
    return locate(at, static_cast<long>(size), view_.options.addressMode[axis],
                  view_.options.normalizedCoords != 0 || view_.geometry >= Geometry::Cube, blend);
  }

  [[nodiscard]] bool is_float() const { return image_.format.f == cudaChannelFormatKindFloat; }
  [[nodiscard]] bool is_signed() const { return image_.format.f == cudaChannelFormatKindSigned; }
  [[nodiscard]] bool is_scaled() const {
    return !is_float() && view_.options.readMode == cudaReadModeNormalizedFloat;
  }
  [[nodiscard]] float largest() const {
    return static_cast<float>((1 << (image_.format.x - (is_signed() ? 1 : 0))) - 1);
  }

  [[nodiscard]] Bits read(long x, long y, long z, std::size_t corner) const {
    const std::size_t bytes = image_.texel_bytes();
    const int width = image_.format.x;
    const bool border = x == outside || y == outside || z == outside;
    Texel stored = 0;
    if (!border) {
      const Address address = image_.at(x * bytes, y, z);
      observe_texel(address, bytes, caller_, corner);
      std::memcpy(&stored, pointer_to(address), bytes);
    }
    Bits bits{};
    for (std::size_t i = 0; i * width < 8 * bytes; ++i, stored >>= width) {
      const std::uint32_t high = static_cast<std::uint32_t>(stored) << (32 - width);
      bits[i] =
          is_signed() ? static_cast<std::int32_t>(high) >> (32 - width) : high >> (32 - width);
      if (is_float() && width == 16)
        bits[i] = std::bit_cast<std::uint32_t>(gpulab_sim::widen(Format::Half, bits[i]));
      if (border) bits[i] = border_bits(view_.options.borderColor[i]);
    }
    return bits;
  }

  [[nodiscard]] std::uint32_t border_bits(float colour) const {
    if (!is_scaled()) return std::bit_cast<std::uint32_t>(colour);
    return static_cast<int>(
        std::ceil(std::clamp(colour, is_signed() ? -1.0F : 0.0F, 1.0F) * largest() - 0.5F));
  }

  [[nodiscard]] Channels values(const Bits& bits) const {
    Channels result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = is_float() ? std::bit_cast<float>(bits[i])
                             : static_cast<float>(static_cast<std::int32_t>(bits[i]));
    }
    return result;
  }

  [[nodiscard]] Texel as_floats(const Channels& channels) const {
    std::array<float, 4> floats{};
    for (std::size_t i = 0; i < floats.size(); ++i)
      floats[i] = static_cast<float>(is_scaled() ? std::max(channels[i], -1.0) : channels[i]);
    return std::bit_cast<Texel>(floats);
  }

  [[nodiscard]] Texel unfiltered(long x, long y, long z, std::size_t corner) const {
    const Bits bits = read(x, y, z, corner);
    if (!is_scaled()) return std::bit_cast<Texel>(bits);
    Channels channels = values(bits);
    for (double& value : channels) value /= largest();
    return as_floats(channels);
  }

  const View& view_;
  const Image& image_;
  Address caller_;
};

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

Texel sample(cudaTextureObject_t texture, Geometry geometry, int layer, float x, float y,
             float z) noexcept {
  const sim::Sampler sampler(texture, geometry, SIM_CALLER);
  return geometry == Geometry::Buffer ? sampler.fetch(layer) : sampler.sample(layer, x, y, z);
}

Texel gather(cudaTextureObject_t texture, float x, float y, int channel) noexcept {
  return sim::Sampler(texture, Geometry::Plane, SIM_CALLER).gather(x, y, channel);
}

}  // namespace gpulab_sim::abi
