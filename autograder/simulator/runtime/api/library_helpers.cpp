#include "gpulab_sim/libraries/unchecked.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

namespace sim {
namespace {

// A step of xorshift is linear in its 160 bits. So any number of steps is a matrix, which is kept
// as what becomes of each single bit.
using XorshiftBits = std::array<unsigned, 5>;
using XorshiftJump = std::array<XorshiftBits, 160>;

constexpr int subsequence_bits = 67;

XorshiftBits after_jump(const XorshiftJump& jump, const XorshiftBits& bits) {
  XorshiftBits result{};
  for (std::size_t word = 0; word < bits.size(); ++word) {
    for (unsigned left = bits[word]; left != 0; left &= left - 1) {
      const XorshiftBits& row = jump[32 * word + std::countr_zero(left)];
#pragma GCC unroll 5
      for (std::size_t i = 0; i < row.size(); ++i) result[i] ^= row[i];
    }
  }
  return result;
}

/// Entry k makes 2^k steps.
std::vector<XorshiftJump> make_jumps() {
  std::vector<XorshiftJump> jumps(subsequence_bits + 64);
  for (std::size_t bit = 0; bit < jumps[0].size(); ++bit) {
    jumps[0][bit][bit / 32] = 1U << bit % 32;
    gpulab_sim::abi::xorshift_step(jumps[0][bit].data());
  }
  for (std::size_t k = 1; k < jumps.size(); ++k) {
    std::ranges::transform(jumps[k - 1], jumps[k].begin(),
                           [&](const XorshiftBits& row) { return after_jump(jumps[k - 1], row); });
  }
  return jumps;
}

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

void xorshift_skip(unsigned* words, std::uint64_t subsequences, std::uint64_t steps) noexcept {
  using namespace sim;
  static const std::vector<XorshiftJump> jumps = make_jumps();
  XorshiftBits bits{};
  std::copy_n(words, bits.size(), bits.begin());
  for (; subsequences != 0; subsequences &= subsequences - 1)
    bits = after_jump(jumps[subsequence_bits + std::countr_zero(subsequences)], bits);
  for (; steps != 0; steps &= steps - 1) bits = after_jump(jumps[std::countr_zero(steps)], bits);
  std::ranges::copy(bits, words);
}

void replace_by_ranks(void* numbers, std::size_t count, std::size_t width) noexcept {
  const auto at = [&](std::size_t index) { return static_cast<char*>(numbers) + index * width; };
  std::vector<std::pair<std::uint64_t, std::size_t>> sorted(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&sorted[i].first, at(i), width);
    sorted[i].second = i;
  }
  std::ranges::sort(sorted);
  for (std::size_t rank = 0; rank < count; ++rank)
    std::memcpy(at(sorted[rank].second), &rank, width);
}

}  // namespace gpulab_sim::abi
