// OpenCL C's built-in functions. Each is written once, for all types and widths of vector.
#pragma once

#include <cstring>
#include <string>

#include "compiler/program.hpp"

namespace sim::opencl {

/// Holds any integer of a kernel, and most products of two.
__extension__ using Wide = __int128;

template <class T>
T read_as(const char* place) {
  T value{};
  std::memcpy(&value, place, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return value;
}

/// One call. Arguments count from 0, and a scalar among vectors stands for each lane.
struct Call {
  const BuiltinSite& site;
  char* slots;

  [[nodiscard]] std::size_t arguments() const { return site.arguments.size(); }
  [[nodiscard]] char* at(std::size_t argument, std::size_t lane = 0) const {
    const Type& type = site.arguments[argument];
    return slots + (argument + 1) * slot_bytes + (type.lanes == 1 ? 0 : lane * type.element_bytes);
  }
  [[nodiscard]] char* result(std::size_t lane = 0) const {
    return slots + lane * site.result.element_bytes;
  }

  /// Of a pointer, or of an integer that has no sign.
  [[nodiscard]] std::uint64_t bits(std::size_t argument, std::size_t lane = 0) const {
    const int unused = 64 - 8 * static_cast<int>(site.arguments[argument].element_bytes);
    return read_as<std::uint64_t>(at(argument, lane)) << unused >> unused;
  }
  [[nodiscard]] std::int64_t signed_bits(std::size_t argument, std::size_t lane = 0) const {
    const int unused = 64 - 8 * static_cast<int>(site.arguments[argument].element_bytes);
    return static_cast<std::int64_t>(bits(argument, lane) << unused) >> unused;
  }
  /// It has a sign if the first argument has.
  [[nodiscard]] Wide integer(std::size_t argument, std::size_t lane = 0) const {
    return site.is_signed ? Wide{signed_bits(argument, lane)} : Wide{bits(argument, lane)};
  }
  [[nodiscard]] double real(std::size_t argument, std::size_t lane = 0) const {
    const Type& type = site.arguments[argument];
    if (type.kind != Type::Real) return static_cast<double>(integer(argument, lane));
    return type.element_bytes == 4 ? read_as<float>(at(argument, lane))
                                   : read_as<double>(at(argument, lane));
  }

  /// Sets a lane of the result.
  void set_integer(Wide value, std::size_t lane = 0) const {
    std::memcpy(result(lane), &value, site.result.element_bytes);
  }
  void set_real(double value, std::size_t lane = 0) const {
    if (site.result.kind != Type::Real) return set_integer(static_cast<Wide>(value), lane);
    const auto narrow = static_cast<float>(value);
    const bool is_float = site.result.element_bytes == sizeof narrow;
    std::memcpy(result(lane), is_float ? &narrow : static_cast<const void*>(&value),
                site.result.element_bytes);
  }
};

/// Takes a mangled name, and fills in the rest of a site that has its types. Returns false if
/// there is no such function.
bool find_builtin(const std::string& symbol, BuiltinSite& site);

// Each sets `run` if it has the function of the site's name.
void find_arithmetic(BuiltinSite& site);
void find_conversion(BuiltinSite& site);
void find_image_function(BuiltinSite& site);

void print(const Call& call);

/// The mode that ends a name such as `convert_int_rte`, or else `usual`.
gpulab_sim::abi::Round rounding_of(const std::string& name, gpulab_sim::abi::Round usual);

}  // namespace sim::opencl
