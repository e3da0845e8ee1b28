// The two caches. Each keeps the lines that came in last, and both are empty when a launch starts.
// A block has an L1 cache to itself.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include "memory/allocation.hpp"

namespace sim {

inline constexpr unsigned line_bytes = 128;

/// The sectors of one line that a request wants, as four bits.
struct LineAccess {
  const Allocation* allocation;
  std::uint64_t line;  // its address, over line_bytes
  unsigned sectors;
  std::uint64_t block;
};

class Caches {
 public:
  /// Returns how many sectors had to come from L2.
  int load_into_l1(const LineAccess& access);

  /// Each returns the bytes that this adds to the traffic of main memory.
  int load_into_l2(const LineAccess& access);
  int store_into_l2(const LineAccess& access, int bytes, bool is_scattered = false);

  /// One slice of L2 holds four neighbouring lines, and does their atomics one after another.
  void add_atomic_cycles(const LineAccess& access, double cycles);

  // For a whole launch, which is `scale` times the blocks that were watched.
  [[nodiscard]] double dram_bytes(double scale) const;
  [[nodiscard]] double most_atomic_cycles(double scale) const;

 private:
  struct Line {
    std::uint64_t block = 0;       // that loaded it last
    std::uint64_t entered_l1 = 0;  // as a count of the lines that had entered by then
    std::uint64_t entered_l2 = 0;
    std::uint8_t in_l1 = 0;
    std::uint8_t in_l2 = 0;
    std::uint8_t written = 0;
    int gaps = 0;  // bytes of the written sectors that were neither stored nor loaded
  };
  struct Atomics {
    std::uint64_t first_block;
    bool has_other_blocks = false;
    double cycles = 0;
  };
  struct Traffic {
    std::uint64_t first_line = UINT64_MAX;
    std::uint64_t last_line = 0;
    double read = 0;
    double written = 0;
    double gaps = 0;
    bool has_scattered_stores = false;
  };

  Line& in_l2(const LineAccess& access);
  Traffic& traffic_of(const LineAccess& access);

  std::unordered_map<std::uint64_t, Line> lines_;
  std::unordered_map<std::uint64_t, Atomics> atomics_;
  std::map<Address, Traffic> traffic_;  // by array
  std::uint64_t l1_entries_ = 0;
  std::uint64_t l2_entries_ = 0;
};

}  // namespace sim
