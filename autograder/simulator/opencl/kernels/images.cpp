// The functions that read and write images, by section 8 of the OpenCL 1.2 specification.
#include "kernels/images.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "execution/lanes.hpp"
#include "gpulab_sim/half/formats.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"
#include "observers/bad_addresses.hpp"

namespace sim::opencl {
namespace {

namespace abi = gpulab_sim::abi;

struct ChannelType {
  enum Kind : std::uint8_t { Whole, Normalized, Real } kind;
  int bytes;
  bool is_signed;
  [[nodiscard]] double most() const { return std::ldexp(1, 8 * bytes - (is_signed ? 1 : 0)) - 1; }
};

const std::map<cl_channel_type, ChannelType> channel_types = {
    {CL_UNORM_INT8, {ChannelType::Normalized, 1, false}},
    {CL_UNORM_INT16, {ChannelType::Normalized, 2, false}},
    {CL_SNORM_INT8, {ChannelType::Normalized, 1, true}},
    {CL_SNORM_INT16, {ChannelType::Normalized, 2, true}},
    {CL_UNSIGNED_INT8, {ChannelType::Whole, 1, false}},
    {CL_UNSIGNED_INT16, {ChannelType::Whole, 2, false}},
    {CL_UNSIGNED_INT32, {ChannelType::Whole, 4, false}},
    {CL_SIGNED_INT8, {ChannelType::Whole, 1, true}},
    {CL_SIGNED_INT16, {ChannelType::Whole, 2, true}},
    {CL_SIGNED_INT32, {ChannelType::Whole, 4, true}},
    {CL_HALF_FLOAT, {ChannelType::Real, 2, true}},
    {CL_FLOAT, {ChannelType::Real, 4, true}}};

/// For each channel in memory, a bit for each part of a colour that it gives.
const std::map<cl_channel_order, std::vector<Lanes>> channel_orders = {{CL_R, {1}},
                                                                       {CL_A, {8}},
                                                                       {CL_RG, {1, 2}},
                                                                       {CL_RA, {1, 8}},
                                                                       {CL_RGBA, {1, 2, 4, 8}},
                                                                       {CL_BGRA, {4, 2, 1, 8}},
                                                                       {CL_ARGB, {8, 1, 2, 4}},
                                                                       {CL_INTENSITY, {15}},
                                                                       {CL_LUMINANCE, {7}}};

Colour read_pixel(const cl_image_format& format, const char* pixel) {
  const ChannelType& type = channel_types.at(format.image_channel_data_type);
  Colour colour = {0, 0, 0, 1};
  for (const Lanes parts : channel_orders.at(format.image_channel_order)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, pixel, type.bytes);
    pixel += type.bytes;
    double value = bits > type.most() ? bits - 2 * (type.most() + 1) : bits;
    if (type.kind == ChannelType::Normalized) value = std::max(value / type.most(), -1.0);
    if (type.kind == ChannelType::Real)
      value =
          type.bytes == 2 ? gpulab_sim::widen(abi::Format::Half, bits) : std::bit_cast<float>(bits);
    for_each_lane(parts, [&](int part) { colour[part] = value; });
  }
  return colour;
}

const Image& image_of(const Call& call) { return *pointer_to<const Image>(call.bits(0)); }

using Position = std::array<std::int64_t, 3>;

/// Null if the pixel is outside the image.
char* touch_pixel(const Image& image, const Position& position, Access access, std::size_t part) {
  std::size_t index = 0;
  for (const int d : {2, 1, 0}) {
    if (static_cast<std::size_t>(position[d]) >= image.size[d]) return nullptr;
    index = index * image.size[d] + position[d];
  }
  const Address address = image.pixels + index * image.pixel_bytes;
  touch({address, image.pixel_bytes, access}, image.pixel_bytes, part);
  return pointer_to(address);
}

[[noreturn]] void fail_outside(const Image& image, const Position& at, const char* verb) {
  fail_thread({Kind::OutOfBounds,
               fmt::format("pixel ({},{},{}) is outside an image of {} x {} x {}", at[0], at[1],
                           at[2], image.size[0], image.size[1], image.size[2]),
               "Check the position first. To read past the edge, use a sampler that clamps.",
               {{site_here(), fmt::format("{} {} it", describe_actor(), verb)}}},
              cudaErrorIllegalAddress);
}

std::int64_t layer_of(const Image& image, double coordinate) {
  const auto last = static_cast<double>(image.size[image.dimensions] - 1);
  return static_cast<std::int64_t>(std::fmin(std::fmax(std::rint(coordinate), 0), last));
}

void read_image(const Call& call) {
  const Image& image = image_of(call);
  const std::size_t last = call.arguments() - 1;
  const unsigned sampler = last == 2 ? call.bits(1) : 0;
  const cl_addressing_mode mode = CL_ADDRESS_NONE + (sampler & address_modes) / 2;
  const bool is_linear = (sampler & linear_filter) != 0;

  Position first{};
  std::array<double, 3> fraction{};
  if (image.is_array) first[image.dimensions] = layer_of(image, call.real(last, image.dimensions));
  for (unsigned d = 0; d < image.dimensions; ++d) {
    auto u = static_cast<float>(call.real(last, d));
    if (mode == CL_ADDRESS_REPEAT) u -= std::floor(u);
    if (mode == CL_ADDRESS_MIRRORED_REPEAT) u = std::fabs(u - 2 * std::rint(u / 2));
    if ((sampler & normalized_coordinates) != 0) u *= static_cast<float>(image.size[d]);
    u = std::fmin(std::fmax(is_linear ? u - 0.5F : u, -1e9F), 1e9F);
    first[d] = static_cast<std::int64_t>(std::floor(u));
    fraction[d] = is_linear ? u - std::floor(u) : 0;
  }

  Colour sum{};
  for (unsigned corner = 0; corner < (is_linear ? 1U << image.dimensions : 1); ++corner) {
    Position position = first;
    double weight = 1;
    for (unsigned d = 0; d < image.dimensions; ++d) {
      const auto size = static_cast<std::int64_t>(image.size[d]);
      position[d] += corner >> d & 1;
      weight *= position[d] > first[d] ? fraction[d] : 1 - fraction[d];
      if (mode == CL_ADDRESS_REPEAT) position[d] = (position[d] + size) % size;
      if (mode == CL_ADDRESS_CLAMP_TO_EDGE || mode == CL_ADDRESS_MIRRORED_REPEAT)
        position[d] = std::clamp<std::int64_t>(position[d], 0, size - 1);
    }
    if (weight == 0) continue;
    const char* pixel = touch_pixel(image, position, Access::Read, corner);
    if (pixel == nullptr && mode != CL_ADDRESS_CLAMP) fail_outside(image, position, "reads");
    const std::array<char, 16> border{};
    const Colour colour = read_pixel(image.format, pixel != nullptr ? pixel : border.data());
    for (std::size_t part = 0; part < sum.size(); ++part) sum[part] += weight * colour[part];
  }
  for (std::size_t part = 0; part < sum.size(); ++part) call.set_real(sum[part], part);
}

void write_image(const Call& call) {
  const Image& image = image_of(call);
  Position position{};
  for (unsigned d = 0; d < image.dimensions; ++d) position[d] = call.signed_bits(1, d);
  if (image.is_array) position[image.dimensions] = layer_of(image, call.real(1, image.dimensions));
  char* pixel = touch_pixel(image, position, Access::Write, 0);
  if (pixel == nullptr) fail_outside(image, position, "writes");
  Colour colour{};
  for (std::size_t part = 0; part < colour.size(); ++part) {
    colour[part] = call.site.name == "write_imageui" ? static_cast<double>(call.bits(2, part))
                                                     : call.real(2, part);
  }
  write_pixel(image.format, colour, pixel);
}

void give_size(const Call& call) {
  for (std::size_t d = 0; d < call.site.result.lanes; ++d)
    call.set_integer(d < 3 ? image_of(call).size[d] : 0, d);
}

const std::map<std::string, void (*)(const Call&)> image_functions = {
    {"__translate_sampler_initializer", [](const Call& c) { c.set_integer(c.bits(0)); }},
    {"read_imagef", read_image},
    {"read_imagei", read_image},
    {"read_imageui", read_image},
    {"write_imagef", write_image},
    {"write_imagei", write_image},
    {"write_imageui", write_image},
    {"get_image_dim", give_size},
    {"get_image_width", give_size},
    {"get_image_height", [](const Call& c) { c.set_integer(image_of(c).size[1]); }},
    {"get_image_depth", [](const Call& c) { c.set_integer(image_of(c).size[2]); }},
    {"get_image_array_size",
     [](const Call& c) { c.set_integer(image_of(c).size[image_of(c).dimensions]); }},
    {"get_image_channel_order",
     [](const Call& c) { c.set_integer(image_of(c).format.image_channel_order); }},
    {"get_image_channel_data_type",
     [](const Call& c) { c.set_integer(image_of(c).format.image_channel_data_type); }}};

}  // namespace

std::vector<cl_image_format> image_formats() {
  std::vector<cl_image_format> formats;
  for (const auto& order : channel_orders) {
    for (const auto& type : channel_types) formats.push_back({order.first, type.first});
  }
  return formats;
}

std::size_t pixel_bytes(const cl_image_format& format) {
  const auto order = channel_orders.find(format.image_channel_order);
  const auto type = channel_types.find(format.image_channel_data_type);
  if (order == channel_orders.end() || type == channel_types.end()) return 0;
  return order->second.size() * type->second.bytes;
}

bool has_whole_numbers(const cl_image_format& format) {
  return channel_types.at(format.image_channel_data_type).kind == ChannelType::Whole;
}

void write_pixel(const cl_image_format& format, const Colour& colour, char* pixel) {
  const ChannelType& type = channel_types.at(format.image_channel_data_type);
  for (const Lanes parts : channel_orders.at(format.image_channel_order)) {
    double value = colour[std::countr_zero(parts)];
    std::int64_t bits = 0;
    if (type.kind == ChannelType::Real) {
      bits = type.bytes == 2 ? abi::narrow(abi::Format::Half, value)
                             : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    } else if (!std::isnan(value)) {
      if (type.kind == ChannelType::Normalized)
        value = std::rint(static_cast<float>(value * type.most()));
      bits = static_cast<std::int64_t>(
          std::clamp(value, type.is_signed ? -type.most() - 1 : 0, type.most()));
    }
    std::memcpy(pixel, &bits, type.bytes);
    pixel += type.bytes;
  }
}

void find_image_function(BuiltinSite& site) {
  if (const auto found = image_functions.find(site.name); found != image_functions.end())
    site.run = found->second;
}

}  // namespace sim::opencl
