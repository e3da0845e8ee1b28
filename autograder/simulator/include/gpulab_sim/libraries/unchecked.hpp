// Work that the runtime does for the stand-ins, since it would be slow with each access checked.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpulab_sim::abi {

/// Marsaglia's xorshift generator on five words. Returns the new one.
inline unsigned xorshift_step(unsigned* words) {
  const unsigned oldest = words[0] ^ words[0] >> 2;
  const unsigned newest = words[4];
  words[0] = words[1];
  words[1] = words[2];
  words[2] = words[3];
  words[3] = newest;
  return words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

/// Makes subsequences * 2^67 + steps of those steps.
void xorshift_skip(unsigned* words, std::uint64_t subsequences, std::uint64_t steps) noexcept;

/// Replaces each unsigned number of `width` bytes by the place that a stable sort gives it.
void replace_by_ranks(void* numbers, std::size_t count, std::size_t width) noexcept;

}  // namespace gpulab_sim::abi
