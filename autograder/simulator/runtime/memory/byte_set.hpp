// A set of an allocation's bytes, one bit each.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "memory/zeroed_array.hpp"

namespace sim {

class ByteSet {
 public:
  ByteSet() = default;
  explicit ByteSet(std::size_t bytes) : words_(bytes / 64 + 1) {}

  explicit operator bool() const { return static_cast<bool>(words_); }
  [[nodiscard]] bool contains(std::size_t byte) const {
    return (words_[byte / 64] >> byte % 64 & 1) != 0;
  }

  [[nodiscard, gnu::always_inline]] bool contains(std::size_t first, std::size_t count) const {
    if (first % 64 + count > 64 || count == 64) [[unlikely]]
      return count_in(first, count) == count;
    return (~words_[first / 64] >> first % 64 & ((std::uint64_t{1} << count) - 1)) == 0;
  }

  [[gnu::always_inline]] void insert(std::size_t first, std::size_t count) {
    if (first % 64 + count < 64) {
      words_[first / 64] |= ((std::uint64_t{1} << count) - 1) << first % 64;
      return;
    }
    for_words(first, count, [](std::uint64_t& word, std::uint64_t bits) { word |= bits; });
  }
  void erase(std::size_t first, std::size_t count) {
    for_words(first, count, [](std::uint64_t& word, std::uint64_t bits) { word &= ~bits; });
  }
  [[nodiscard, gnu::noinline]] std::size_t count_in(std::size_t first, std::size_t count) const {
    std::size_t total = 0;
    for_words(first, count,
              [&](std::uint64_t word, std::uint64_t bits) { total += std::popcount(word & bits); });
    return total;
  }

 private:
  template <class Visit>
  void for_words(std::size_t first, std::size_t count, Visit visit) const {
    while (count > 0) {
      const std::size_t taken = std::min(count, 64 - first % 64);
      visit(words_[first / 64], ~std::uint64_t{0} >> (64 - taken) << first % 64);
      first += taken;
      count -= taken;
    }
  }

  ZeroedArray<std::uint64_t> words_;
};

}  // namespace sim
