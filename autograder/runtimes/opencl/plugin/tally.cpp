#include "tally.hpp"

#include <algorithm>
#include <string>

namespace watch {
namespace {

// As on NVIDIA's GPUs, so that the figures compare with those of the CUDA labs.
constexpr std::size_t warp_size = 32;
constexpr std::size_t sector_bytes = 32;

}  // namespace

void Tally::begin_group(std::size_t items) {
  items_.assign(items, {});
  item_ = 0;
  group_instructions_ = 0;
  ++groups_;
  work_items_ += items;
}

void Tally::end_group() {
  close_requests();
  instructions_ += group_instructions_;
  for (const Item& item : items_) {
    busiest_.instructions = std::max(busiest_.instructions, item.instructions);
    busiest_.accesses = std::max(busiest_.accesses, item.accesses);
  }
}

void Tally::barrier() {
  close_requests();
  ++barriers_;
}

void Tally::turn_to(std::size_t item) {
  if (item / warp_size != item_ / warp_size) close_requests();
  for (auto& [key, traffic] : traffic_) traffic.next_request = 0;
  item_ = item;
}

void Tally::arithmetic(std::size_t value_bytes, std::size_t lanes) {
  (value_bytes == sizeof(double) ? double_operations_ : float_operations_) += lanes;
}

// The k-th time that each item of a warp runs an instruction makes one request.
void Tally::access(std::uint32_t site, bool is_local, Touch touch, std::size_t address,
                   std::size_t bytes) {
  if (is_read(touch)) touch = Touch::read;
  if (touch == Touch::exchange) touch = Touch::atomic;
  Traffic& traffic = traffic_[{site, is_local, touch}];
  ++items_[item_].accesses;
  ++traffic.accesses;
  traffic.bytes += bytes;
  if (is_local || touch == Touch::atomic) return;

  if (traffic.next_request == traffic.open_requests.size()) traffic.open_requests.emplace_back();
  std::vector<std::size_t>& sectors = traffic.open_requests[traffic.next_request++];
  for (std::size_t at = address / sector_bytes; at * sector_bytes < address + bytes; ++at) {
    if (std::find(sectors.begin(), sectors.end(), at) == sectors.end()) sectors.push_back(at);
  }
}

void Tally::copy(std::uint32_t site, bool is_local, Touch touch, std::size_t bytes) {
  Traffic& traffic = traffic_[{site, is_local, touch}];
  ++traffic.accesses;
  traffic.bytes += bytes;
}

void Tally::close_requests() {
  for (auto& [key, traffic] : traffic_) {
    traffic.requests += traffic.open_requests.size();
    for (const auto& sectors : traffic.open_requests) traffic.sectors += sectors.size();
    traffic.open_requests.clear();
    traffic.next_request = 0;
  }
}

void Tally::add_to(Counts& counts, const std::vector<Site>& sites) const {
  Counters& totals = counts.totals;
  totals["launches"] += 1;
  totals["work_groups"] += groups_;
  totals["most_groups"] = std::max(totals["most_groups"], groups_);
  totals["work_items"] += work_items_;
  totals["work"] += instructions_;
  totals["busiest_item_work"] += busiest_.instructions;
  totals["busiest_item_accesses"] += busiest_.accesses;
  totals["barriers"] += barriers_;
  totals["float_operations"] += float_operations_;
  totals["double_operations"] += double_operations_;

  for (const auto& [key, traffic] : traffic_) {
    const Site& site = sites[key.site];
    const char* verb = key.touch == Touch::read    ? "load"
                       : key.touch == Touch::write ? "store"
                                                   : "atomic";
    const std::string stem = std::string(key.is_local ? "local_" : "global_") + verb;
    for (Counters* counters : {&totals, &counts.lines[{site.file, site.line}]}) {
      (*counters)[stem + "s"] += traffic.accesses;
      if (key.touch != Touch::atomic) (*counters)[stem + "_bytes"] += traffic.bytes;
      if (traffic.requests == 0) continue;
      (*counters)[stem + "_requests"] += traffic.requests;
      (*counters)[stem + "_sectors"] += traffic.sectors;
      if (key.touch == Touch::read)
        (*counters)["global_fetched_bytes"] += traffic.sectors * sector_bytes;
    }
  }
}

}  // namespace watch
