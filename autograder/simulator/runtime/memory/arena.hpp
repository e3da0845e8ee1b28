// The device's address space. Each allocation has a slot of its own, with megabytes of nothing on
// either side, so that an overrun is put down to the right array and harms no other.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "memory/allocation.hpp"

namespace sim {

class Arena {
 public:
  [[nodiscard]] bool contains(Address address) const { return range_.contains(address); }

  /// The allocation, live or freed, whose slot holds the address.
  [[nodiscard]] Allocation* find(Address address) const {
    return contains(address) ? owners_[(address - range_.first) >> granule_bits] : nullptr;
  }

  /// Null when the device's memory is used up.
  Allocation* allocate(Space space, Origin origin, std::size_t bytes, Label label);
  void free(Allocation& allocation, SiteId site);
  /// Brings back what a graph owns. False when the device's memory is used up.
  bool revive(Allocation& allocation);

  /// Device pages stay closed outside kernels and copies, so that even the C library faults.
  void open(Allocation& allocation);
  void close_all();

  [[nodiscard]] std::vector<Allocation*> live();
  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }
  /// The size of the last request that was refused, or 0.
  [[nodiscard]] std::size_t refused_bytes() const { return refused_bytes_; }
  /// Where the unnamed allocations were made.
  [[nodiscard]] const std::set<SiteId>& sites() const { return sites_; }

 private:
  static constexpr int granule_bits = 24;

  void reserve();
  Allocation* take_slot(std::size_t granules);

  Range range_;
  ZeroedArray<Allocation*> owners_;
  std::size_t next_granule_ = 0;
  std::deque<Allocation> allocations_;
  std::map<std::size_t, std::deque<Allocation*>> freed_;  // by slot size, oldest first
  std::vector<Allocation*> opened_;
  std::set<SiteId> sites_;
  std::size_t bytes_in_use_ = 0;
  std::size_t refused_bytes_ = 0;
  std::uint64_t serial_ = 0;
};

}  // namespace sim
