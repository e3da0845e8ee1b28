// The counts of one launch. docs/opencl.md defines them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "shadow.hpp"
#include "site.hpp"
#include "watcher.hpp"

namespace watch {

class Tally {
 public:
  void begin_group(std::size_t items);
  void end_group();
  void barrier();

  /// What follows is done by this item of the group.
  void turn_to(std::size_t item);

  void instruction() {
    ++items_[item_].instructions;
    ++group_instructions_;
  }
  void arithmetic(std::size_t value_bytes, std::size_t lanes);
  void access(std::uint32_t site, bool is_local, Touch touch, std::size_t address,
              std::size_t bytes);

  /// One element of a copy that the whole group makes.
  void copy(std::uint32_t site, bool is_local, Touch touch, std::size_t bytes);

  std::uint64_t item_instructions() const { return items_[item_].instructions; }
  std::uint64_t group_instructions() const { return group_instructions_; }

  void add_to(Counts& counts, const std::vector<Site>& sites) const;

 private:
  struct Item {
    std::uint64_t instructions = 0;
    std::uint64_t accesses = 0;
  };

  /// One instruction's loads, stores or atomics in one kind of memory.
  struct Traffic {
    std::uint64_t accesses = 0, bytes = 0, requests = 0, sectors = 0;
    std::vector<std::vector<std::size_t>> open_requests;  // the present warp's, as their sectors
    std::size_t next_request = 0;                         // for the present item
  };
  struct TrafficKey {
    std::uint32_t site;
    bool is_local;
    Touch touch;
    auto operator<=>(const TrafficKey&) const = default;
  };

  void close_requests();

  std::vector<Item> items_;
  std::size_t item_ = 0;
  std::uint64_t group_instructions_ = 0;
  Item busiest_;
  std::uint64_t groups_ = 0, work_items_ = 0, instructions_ = 0, barriers_ = 0;
  std::uint64_t float_operations_ = 0, double_operations_ = 0;
  std::map<TrafficKey, Traffic> traffic_;
};

}  // namespace watch
