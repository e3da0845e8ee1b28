// What the race detector remembers about each word (or byte) of an allocation.
#pragma once

#include <bit>
#include <cstdint>

#include "core/sites.hpp"
#include "memory/zeroed_array.hpp"

namespace sim {

/// Logical time. It advances at each synchronisation and whenever another block starts to run,
/// so a tick also tells which block, launch or copy an access belongs to.
using Tick = std::uint64_t;

enum class Access : std::uint8_t {
  Read,
  VolatileRead,
  AtomicRead,
  ReadBack,  // of a value that the same thread has just stored
  Write,
  VolatileWrite,
  Atomic
};
constexpr bool is_read(Access access) { return access <= Access::ReadBack; }
constexpr bool is_atomic(Access access) {
  return access == Access::Atomic || access == Access::AtomicRead;
}

/// One access in 64 bits. All zeros is none.
class Record {
 public:
  Record() = default;
  Record(Tick tick, unsigned thread, SiteId site, Access access)
      : bits_(tick << 28 | thread << 18 | unsigned{site} << 3 | static_cast<unsigned>(access)) {}

  [[nodiscard]] Tick tick() const { return bits_ >> 28; }
  [[nodiscard]] unsigned thread() const { return bits_ >> 18 & 1023; }
  [[nodiscard]] SiteId site() const { return bits_ >> 3 & ((1U << site_bits) - 1); }
  [[nodiscard]] Access access() const { return static_cast<Access>(bits_ & 7); }
  bool operator==(const Record&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

/// Two accesses of one kind for each cell: the latest, and the furthest one that is not ordered
/// before it. Whatever is ordered after both is ordered after all those between them.
struct ShadowCells {
  ZeroedArray<Record> latest;
  ZeroedArray<Record> furthest;
};

struct History {
  ShadowCells reads;
  ShadowCells writes;
  ShadowCells atomics;
  std::size_t bytes = 0;
  int shift = 2;                    // a cell is 1 << shift bytes
  Tick settled = 0;                 // what came before this is ordered before the running work
  Tick last_write = 0;              // of any cell, atomics included
  std::uint64_t last_deferred = 0;  // the number of the last request whose reads were deferred

  [[nodiscard]] std::size_t cells() const { return (bytes >> shift) + 1; }

  /// Makes cells small enough for an access to cover whole ones.
  void fit(std::size_t offset, std::size_t size) {
    if (const int finest = std::countr_zero(offset | size); finest < shift) [[unlikely]] {
      split_cells(finest);
    }
  }

 private:
  [[gnu::noinline]] void split_cells(int finest) {
    const std::size_t coarse_cells = cells();
    const int steps = shift - finest;
    shift = finest;
    for (ShadowCells* shadow : {&reads, &writes, &atomics}) {
      for (ZeroedArray<Record>* records : {&shadow->latest, &shadow->furthest}) {
        if (!*records) continue;
        ZeroedArray<Record> fine(coarse_cells << steps);
        for (std::size_t cell = 0; cell < cells(); ++cell) {
          if (const Record record = (*records)[cell >> steps]; record != Record())
            fine[cell] = record;
        }
        *records = std::move(fine);
      }
    }
  }
};

}  // namespace sim
