// What a request costs: its sectors, or its passes through the banks of shared memory.
#include "device.hpp"

namespace sim {
namespace {

constexpr unsigned sector_bytes = 32;
constexpr unsigned bank_row_bytes = 128;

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
  if (together < warp_size && is_read(request.access) && !request.has_matrix_rows &&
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
    return shared
               ? shared_cost(request)
               : Cost{count_distinct(request, std::countr_zero(sector_bytes)), 0,
                      device.estimates ? count_distinct(request, std::countr_zero(line_bytes)) : 0};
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

RequestSum sum_of(const Request& request, Cost cost) {
  return {1, request.lanes == all_lanes ? warp_size : std::popcount(request.lanes),
          cost.actual - cost.ideal, cost.ideal > 0 ? cost.actual : cost.lines};
}

bool is_shared(const Request& request) { return request.allocation->space == Space::Shared; }

}  // namespace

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

void add_requests(const Request& example, std::size_t size, const RequestSum& sum) {
  using enum Counter;
  Counts& counts = counts_at(example.site).tally.counts;
  const bool load = is_read(example.access);
  time_instructions(example, sum);
  counts[requests] += sum.requests;
  counts[active_lanes] += sum.lanes;
  if (example.access == Access::Atomic) {
    counts[is_shared(example) ? shared_atomics : global_atomics] += sum.lanes;
    counts[atomic_collisions] += sum.cost;
  } else if (example.allocation->space == Space::Constant) {
    counts[constant_loads] += sum.lanes;
  } else if (is_shared(example)) {
    counts[load ? shared_load_requests : shared_store_requests] += sum.requests;
    counts[load ? shared_loads : shared_stores] += sum.lanes;
    counts[load ? shared_load_bytes : shared_store_bytes] += size * sum.lanes;
    counts[load ? shared_load_conflicts : shared_store_conflicts] += sum.cost;
  } else {
    counts[load ? global_load_requests : global_store_requests] += sum.requests;
    counts[load ? global_loads : global_stores] += sum.lanes;
    counts[load ? global_load_bytes : global_store_bytes] += size * sum.lanes;
    counts[load ? global_load_sectors : global_store_sectors] += sum.cost;
  }
}

RequestSum count_request(const Request& request) {
  SiteCounts& site = counts_at(request.site);
  RequestSum sum = sum_of(request, {});
  if (request.access == Access::Atomic) {
    sum.cost = sum.lanes - count_distinct(request, 0);
    if (device.settings.launch_details) note_details(request, {});
    if (is_shared(request)) {
      const Cost cost = shared_cost(request);
      site.tally.counts[Counter::shared_atomic_conflicts] += cost.actual - cost.ideal;
      sum.passes = 2 * cost.actual;  // to read, and to write
    }
  } else if (request.allocation->space != Space::Constant) {
    const Cost cost = cost_of(request, site.last[0], is_shared(request));
    sum = sum_of(request, cost);
    keep_if_worst(site.tally, request, cost, static_cast<int>(sum.lanes));
    if (device.settings.launch_details) note_details(request, cost);
  }
  site.tally.counts[Counter::work] += sum.lanes;
  add_requests(request, request.size, sum);
  return sum;
}

RequestSum cost_if_wider(const Request& request, int doublings) {
  Request wide = request;
  wide.size <<= doublings;
  return sum_of(wide, cost_of(wide, counts_at(wide.site).last[doublings], is_shared(wide)));
}

void widen_sample(const Request& example, std::size_t size) {
  Tally& tally = counts_at(example.site).tally;
  if (static_cast<std::size_t>(tally.worst.size) >= size || tally.worst.cost == 0) return;
  Request wide = example;
  wide.size = size;
  wide.lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (tally.worst.offsets[lane] >= 0) wide.lanes |= Lanes{1} << lane;
    wide.addresses[lane] = (wide.allocation->base + tally.worst.offsets[lane]) & -size;
  }
  Pattern none;
  tally.worst = {};
  keep_if_worst(tally, wide, cost_of(wide, none, is_shared(wide)), std::popcount(wide.lanes));
}

}  // namespace sim
