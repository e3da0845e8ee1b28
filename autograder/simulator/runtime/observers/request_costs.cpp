// What a request costs: its sectors, or its passes through the banks of shared memory.
#include "observers/counters.hpp"
#include "observers/requests.hpp"

namespace sim {
namespace {

constexpr unsigned sector_bytes = 32;
constexpr unsigned bank_row_bytes = 128;

/// How many different pieces of 2^shift bytes the lanes touch.
int count_distinct(const Request& request, int shift) {
  std::array<std::uint32_t, warp_size> seen;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  int count = 0;
  std::uint32_t highest = 0;
  for_each_lane(request.lanes, [&](int lane) {
    const std::uint32_t piece = request.addresses[lane] >> shift;
    if (count > 0 && piece <= highest) {
      for (int i = count - 1; i >= 0; --i) {
        if (seen[i] == piece) return;
      }
    }
    seen[count++] = piece;
    highest = std::max(highest, piece);
  });
  return count;
}

/// A bank serves one word a pass, to as many lanes as want that word.
int passes_for(const Request& request, Lanes lanes) {
  const unsigned unit_bytes = std::max<unsigned>(request.size, 4);
  const int shift = std::countr_zero(unit_bytes);
  const unsigned last_bank = bank_row_bytes / unit_bytes - 1;
  std::array<std::array<std::uint32_t, warp_size>, warp_size> queued;  // NOLINT(*-member-init)
  std::array<std::uint8_t, warp_size> lengths{};
  int longest = 0;
  for_each_lane(lanes, [&](int lane) {
    const std::uint32_t unit = request.addresses[lane] >> shift;
    const unsigned bank = unit & last_bank;
    for (int i = 0; i < lengths[bank]; ++i) {
      if (queued[bank][i] == unit) return;
    }
    queued[bank][lengths[bank]++] = unit;
    longest = std::max<int>(longest, lengths[bank]);
  });
  return longest;
}

bool lanes_pair_up(const Request& request, int partner_bit) {
  bool paired = true;
  for_each_lane(request.lanes, [&](int lane) {
    const int partner = lane ^ partner_bit;
    paired &= (request.lanes >> partner & 1) == 0 ||
              request.addresses[lane] == request.addresses[partner];
  });
  return paired;
}

// Wide accesses are served half or a quarter of a warp at a time, and only lanes that are served
// together can conflict. Loads in which neighbouring lanes share an address go twice as wide.
Cost shared_cost(const Request& request) {
  int together = static_cast<int>(bank_row_bytes / std::max<unsigned>(request.size, 4));
  if (together < warp_size && is_read(request.access) &&
      (lanes_pair_up(request, 1) || lanes_pair_up(request, 2))) {
    together *= 2;
  }
  Cost cost;
  for (int first = 0; first < warp_size; first += together) {
    const Lanes lanes = request.lanes & ~Lanes{0} >> (warp_size - together) << first;
    if (lanes == 0) continue;
    cost.actual += passes_for(request, lanes);
    ++cost.ideal;
  }
  return cost;
}

// Moving all addresses by whole sectors or words changes no cost, and most sites have one pattern.
Cost cost_of(const Request& request, Pattern& last, bool shared) {
  const auto work_out = [&] {
    return shared ? shared_cost(request)
                  : Cost{count_distinct(request, std::countr_zero(sector_bytes))};
  };
  if (request.lanes != all_lanes) return work_out();
  const std::uint32_t unit = shared ? std::max<unsigned>(request.size, 4) : sector_bytes;
  const std::uint32_t start = request.addresses[0] & -unit;
  std::array<std::uint32_t, warp_size> offsets;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (int lane = 0; lane < warp_size; ++lane) offsets[lane] = request.addresses[lane] - start;
  if (last.size != request.size || last.shared != shared || last.load != is_read(request.access) ||
      last.offsets != offsets) {
    last = {offsets, request.size, shared, is_read(request.access), work_out()};
  }
  return last.cost;
}

void keep_if_worst(Tally& tally, const Request& request, Cost cost, int lanes) {
  if (std::pair(cost.actual, lanes) <= std::pair(tally.worst.cost, tally.worst.lanes)) return;
  const Allocation& allocation = *request.allocation;
  const bool shared = allocation.space == Space::Shared;
  if (!shared) {
    const int bytes = count_distinct(request, 0) * request.size;
    cost.ideal = static_cast<int>((bytes + sector_bytes - 1) / sector_bytes);
  }
  tally.worst = {cost.actual,     cost.ideal, lanes, request.size, shared, !is_read(request.access),
                 allocation.label};
  tally.worst.offsets.fill(-1);
  for_each_lane(request.lanes, [&](int lane) { tally.worst.offsets[lane] = request.offset(lane); });
}

}  // namespace

void count_request(const Request& request) {
  using enum Counter;
  SiteCounts& site = counts_at(request.site);
  Tally& tally = site.tally;
  Counts& counts = tally.counts;
  const int lanes = request.lanes == all_lanes ? warp_size : std::popcount(request.lanes);
  const Space space = request.allocation->space;
  const bool load = is_read(request.access);
  ++counts[requests];
  counts[active_lanes] += lanes;
  counts[work] += lanes;
  if (request.access == Access::Atomic) {
    counts[space == Space::Shared ? shared_atomics : global_atomics] += lanes;
    counts[atomic_collisions] += lanes - count_distinct(request, 0);
    if (space == Space::Shared) {
      const Cost cost = shared_cost(request);
      counts[shared_atomic_conflicts] += cost.actual - cost.ideal;
    }
  } else if (space == Space::Constant) {
    counts[constant_loads] += lanes;
  } else if (space == Space::Shared) {
    const Cost cost = cost_of(request, site.last, true);
    ++counts[load ? shared_load_requests : shared_store_requests];
    counts[load ? shared_loads : shared_stores] += lanes;
    counts[load ? shared_load_conflicts : shared_store_conflicts] += cost.actual - cost.ideal;
    keep_if_worst(tally, request, cost, lanes);
  } else {
    const int sectors = cost_of(request, site.last, false).actual;
    ++counts[load ? global_load_requests : global_store_requests];
    counts[load ? global_loads : global_stores] += lanes;
    counts[load ? global_load_bytes : global_store_bytes] += std::uint64_t{request.size} * lanes;
    counts[load ? global_load_sectors : global_store_sectors] += sectors;
    keep_if_worst(tally, request, {sectors}, lanes);
  }
}

}  // namespace sim
