// cudaMemset writes one byte again and again. This finds values that were meant for whole elements.
#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "gpulab_sim/numbers.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::MemsetValue;

std::uint64_t repeated(std::uint8_t byte, std::size_t times) {
  return byte * std::uint64_t{0x0101010101010101} >> 8 * (8 - times);
}

std::uint8_t byte_of(const MemsetValue& given) {
  if (std::isnan(given.value)) return 0;
  if (given.is_floating)
    return static_cast<int>(std::clamp<long double>(given.value, INT_MIN, INT_MAX));
  return given.value < 0 ? static_cast<std::int64_t>(given.value)
                         : static_cast<std::uint64_t>(given.value);
}

// Such as 0x3f3f3f3f or -1, which says that its author knows about the bytes.
bool is_pattern(long double value, std::uint8_t byte) {
  const std::uint64_t word = repeated(byte, 4);
  const std::uint64_t wide = repeated(byte, 8);
  return value == repeated(byte, 2) || value == word || value == static_cast<std::int32_t>(word) ||
         value == wide || value == static_cast<std::int64_t>(wide);
}

bool is_meant_as_byte(const MemsetValue& given, std::uint8_t byte) {
  const bool fits = given.value == byte || given.value == static_cast<std::int8_t>(byte);
  if (given.value == 0 || (fits && given.element_bytes == 1)) return true;
  if (given.is_floating) return false;
  if (is_pattern(given.value, byte)) return true;
  // In wider elements, 0x3f and those from 0x7f up serve as "very large" and "not set".
  return fits && (given.value == 0x3f || given.value >= 0x7f || given.value == -0x80 ||
                  source_text(site_here()).find("0x") != std::string::npos);
}

std::string describe_element(const MemsetValue& given, std::uint8_t byte) {
  using gpulab_sim::from_bits;
  const std::uint64_t bits = repeated(byte, 8);
  const std::size_t unused = 64 - 8 * given.element_bytes;
  if (given.elements_are_floating)
    return fmt::format("{:g}",
                       given.element_bytes == 4 ? from_bits<float>(bits) : from_bits<double>(bits));
  return given.elements_are_signed ? std::to_string(static_cast<std::int64_t>(bits) >> unused)
                                   : std::to_string(bits >> unused);
}

}  // namespace
}  // namespace sim

int gpulab_sim::abi::memset_byte(const char* call, const MemsetValue& given) noexcept {
  using namespace sim;
  const RuntimeLock lock(device.api_mutex);
  const std::uint8_t byte = byte_of(given);
  if (is_meant_as_byte(given, byte)) return byte;
  const std::string value = given.is_floating ? fmt::format("{:g}", static_cast<float>(given.value))
                                              : fmt::format("{:.0f}", given.value);
  report({Kind::MemsetValue,
          fmt::format("{} is given {}, but it sets every byte to {:#04x}", call, value, byte),
          "It fills bytes, not elements, so it suits 0, and -1 for integers. For any other value, "
          "fill the array with a small kernel, or copy it from the host.",
          {{site_here(), given.element_bytes == 1
                             ? "called here"
                             : "each element becomes " + describe_element(given, byte)}},
          given.is_floating ? Severity::Error : Severity::Warning});
  return byte;
}
