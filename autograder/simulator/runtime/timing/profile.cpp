#include "timing/profile.hpp"

#include <cstring>
#include <utility>

#include "device.hpp"

namespace sim {
namespace {

constexpr double schedulers = 4;  // of a multiprocessor: each starts an instruction a cycle
constexpr unsigned dram_page_bytes = 1024;
constexpr int loads_in_flight = 16;    // of one warp, when nothing makes it wait sooner
constexpr int start_instructions = 8;  // in which a warp reads its index and arguments, and ends
constexpr double usual_unrolling = 4;  // of a loop whose length nvcc does not know

bool is_timing() { return device.estimates && device.launch.observers.counters; }

ByLimit& demand_at(SiteId site) {
  std::vector<ByLimit>& by_site = device.launch.profile.by_site;
  if (site >= by_site.size()) by_site.resize(site + 1);
  return by_site[site];
}

void add_cycles(const Warp& warp, SiteId site, double cycles) {
  warp.time.cycles += cycles;
  demand_at(site)[Limit::Latency] += cycles;
}

/// Calls `visit` for each line that a request touches, with the number of its lanes there.
template <class Visit>
void for_each_line(const Request& request, Visit visit) {
  std::array<std::pair<LineAccess, int>, warp_size> lines;
  int count = 0;
  for_each_lane(request.lanes, [&](int lane) {
    const Address address = request.allocation->base + request.offset(lane);
    int i = count - 1;
    while (i >= 0 && lines[i].first.line != address / line_bytes) --i;
    if (i < 0) {
      lines[i = count++] = {
          {request.allocation, address / line_bytes, 0, request.warp->threads->block->number}, 0};
    }
    lines[i].first.sectors |= 1U << (address % line_bytes / 32);
    ++lines[i].second;
  });
  for (int i = 0; i < count; ++i) visit(lines[i].first, lines[i].second);
}

/// Returns the cycles until the last of its bytes has come.
double load_globally(const Request& request) {
  Caches& caches = device.launch.profile.caches;
  ByLimit& demand = demand_at(request.site);
  double latency = hopper.l1_latency;
  for_each_line(request, [&](const LineAccess& line, int /*lanes*/) {
    const int sectors = caches.load_into_l1(line);
    if (sectors == 0) return;
    const int from_dram = caches.load_into_l2(line);
    if (!request.is_async) demand[Limit::L1] += sectors / 2.0;  // L1 is filled at 64 bytes a cycle
    demand[Limit::L2] += std::max(1 / hopper.l2_loads_per_store, sectors / 4.0);
    demand[Limit::Dram] += from_dram;
    latency = std::max(latency, from_dram > 0 ? hopper.dram_latency : hopper.l2_latency);
  });
  return latency;
}

// L2 updates a sector at a time, and again for each lane that repeats an address. But nvcc lets a
// warp add up integers for one address first.
void update_globally(const Request& request) {
  Caches& caches = device.launch.profile.caches;
  ByLimit& demand = demand_at(request.site);
  const int words = count_distinct(request, 0);
  const double repeats_per_lane =
      words == 1 && !request.has_floats ? 0 : 1 - 1.0 * words / std::popcount(request.lanes);
  for_each_line(request, [&](const LineAccess& line, int lanes) {
    const int sectors = std::popcount(line.sectors);
    const double repeats = repeats_per_lane * lanes;
    const double each = request.has_floats ? hopper.float_atomic_cycles : hopper.atomic_cycles;
    const double cycles = std::max(sectors * hopper.atomic_cycles, each) + repeats * each;
    caches.add_atomic_cycles(line, cycles);
    demand[Limit::Atomics] += cycles;
    demand[Limit::L1] += 1;
    demand[Limit::L2] += sectors + repeats;
    demand[Limit::Dram] += caches.load_into_l2(line);
    demand[Limit::Dram] += caches.store_into_l2(line, 0);
  });
}

/// Whether the first lane uses what it has just loaded as an index or a pointer, as in
/// x[column[i]].
bool follows_last_load(const Request& request, const WarpTime& time) {
  const Offset offset = request.offset(std::countr_zero(request.lanes));
  return time.last_value != 0 && (std::cmp_equal(time.last_value, offset / request.size) ||
                                  request.allocation->base + offset - time.last_value < line_bytes);
}

// A warp sends off several loads, and then waits for the slowest. That is one round.
void wait_for_load(const Request& request, CodePlace place, double latency) {
  WarpTime& time = request.warp->time;
  if (time.segment != place.segment + place.waits || time.loads == loads_in_flight ||
      follows_last_load(request, time)) {
    time = {.cycles = time.cycles, .segment = place.segment + place.waits};
  }
  ++time.loads;
  add_cycles(*request.warp, request.site, std::max(0.0, latency - time.latency));
  time.latency = std::max(time.latency, latency);

  const Allocation& allocation = *request.allocation;
  const Offset offset = request.offset(std::countr_zero(request.lanes));
  time.last_value = 0;
  if (allocation.space != Space::Shared && !allocation.freed && request.size <= 8 &&
      allocation.holds(offset, request.size)) {
    std::memcpy(&time.last_value, pointer_to(allocation.base + offset), request.size);
  }
}

}  // namespace

void time_request(const Request& request, CodePlace place) {
  if (!is_timing()) return;
  const Space space = request.allocation->space;
  const bool is_global = space != Space::Shared && space != Space::Constant;
  if (request.is_async) return void(load_globally(request));
  if (is_read(request.access))
    return wait_for_load(request, place, is_global ? load_globally(request) : hopper.l1_latency);
  if (!is_global) {
    if (request.access != Access::Atomic || !request.has_floats) return;
    // Shared memory cannot add floats. Each lane tries until no other has come between.
    const double tries = 1.0 * std::popcount(request.lanes) / count_distinct(request, 0);
    demand_at(request.site)[Limit::L1] += tries * hopper.shared_float_atomic_cycles;
    return add_cycles(*request.warp, request.site, tries * hopper.shared_float_atomic_latency);
  }
  if (request.access == Access::Atomic) return update_globally(request);
  // Main memory is quick only within one of its pages.
  const bool is_scattered =
      2 * count_distinct(request, std::countr_zero(dram_page_bytes)) > warp_size;
  for_each_line(request, [&](const LineAccess& line, int lanes) {
    demand_at(request.site)[Limit::Dram] +=
        device.launch.profile.caches.store_into_l2(line, lanes * request.size, is_scattered);
  });
  // A later load might read what this stores, so it cannot be sent off early.
  if (!device.launch.restricted) request.warp->time.loads = loads_in_flight;
}

void time_instructions(const Request& example, const RequestSum& sum) {
  if (!is_timing()) return;
  ByLimit& demand = demand_at(example.site);
  demand[Limit::Instructions] += static_cast<double>(sum.requests) / schedulers;
  demand[Limit::L1] += static_cast<double>(sum.passes);
  if (!is_read(example.access) && example.allocation->space != Space::Shared)
    demand[Limit::L2] += static_cast<double>(sum.passes);
}

void time_bulk_sector(const Allocation& allocation, Address address, bool loads, SiteId site) {
  if (!is_timing()) return;
  Caches& caches = device.launch.profile.caches;
  const LineAccess sector{&allocation, address / line_bytes, 1U << (address % line_bytes / 32), 0};
  ByLimit& demand = demand_at(site);
  demand[Limit::L2] += 32.0 / line_bytes;
  demand[Limit::Dram] += loads ? caches.load_into_l2(sector) : caches.store_into_l2(sector, 32);
}

void time_product(SiteId site, double multiply_adds, double weight, bool of_warpgroup) {
  if (!is_timing()) return;
  const RealCard& card = *device.card.timed;
  const double tflops = of_warpgroup ? card.speeds.tensor_tflops : card.speeds.mma_tflops;
  const double per_cycle = 1000 * tflops / 2 / card.speeds.gigahertz / card.multiprocessors;
  const double cycles = weight * multiply_adds / per_cycle;
  device.launch.profile.tensor_operations += weight * multiply_adds;
  demand_at(site)[Limit::TensorCores] += cycles;
  // A warp has one scheduler's tensor core.
  add_cycles(*current->warp, site, schedulers * cycles);
}

void time_warp_operation(Warp& warp, SiteId site) {
  if (!is_timing()) return;
  demand_at(site)[Limit::Instructions] += 1 / schedulers;
  demand_at(site)[Limit::L1] += 1;
  add_cycles(warp, site, hopper.l1_latency);
}

void time_barrier(Block& block, SiteId site) {
  if (!is_timing()) return;
  double latest = 0;
  for (const Warp& warp : block.warps) latest = std::max(latest, warp.time.cycles);
  for (const Warp& warp : block.warps) {
    warp.time.cycles = latest;
    add_cycles(warp, site, hopper.barrier_latency);
    demand_at(site)[Limit::Instructions] += 1 / schedulers;
  }
}

void time_finished_block(const Block& block) {
  if (!is_timing()) return;
  Profile& profile = device.launch.profile;
  double cycles = 0;
  for (const Warp& warp : block.warps) {
    cycles = std::max({cycles, warp.time.cycles, warp.clock_reading});
    demand_at(no_site)[Limit::Instructions] += start_instructions / schedulers;
  }
  ++profile.blocks;
  profile.steps += device.launch.step_budget - block.steps_left;
  for (const Thread& thread : block.threads) profile.accesses += thread.work;
  profile.block_cycles += cycles;
  profile.longest_block_cycles = std::max(profile.longest_block_cycles, cycles);
}

}  // namespace sim

namespace gpulab_sim::abi {

void use_estimates() noexcept { sim::device.estimates = true; }

bool counts_arithmetic() noexcept { return sim::current != nullptr && sim::is_timing(); }

// As with a request, the lanes that come here in the same iteration of every loop share one
// instruction. So a branch that some lanes take costs as much as if all did.
int count_arithmetic(unsigned on_values, unsigned on_doubles, unsigned on_indices,
                     unsigned in_a_chain, bool waits_for_loads) noexcept {
  using namespace sim;
  static std::vector<std::uint32_t> seen(1 << 16);
  Thread& thread = *current;
  const std::uint64_t key = scramble(thread.position + scramble(SIM_CALLER + device.launch.number));
  if (waits_for_loads) ++thread.waits;
  device.launch.profile.operations += on_values + on_doubles;
  if (std::exchange(seen[key % seen.size()], key >> 32) == key >> 32) return 0;
  ++thread.requests_opened;  // so that it lets the others catch up before `seen` has forgotten

  // In unrolled code, indices are constant offsets.
  const double index_share = thread.loop == nullptr    ? 1
                             : thread.loop->unroll > 1 ? 0
                                                       : 1 / usual_unrolling;
  const CardSpeeds& speeds = device.card.timed->speeds;
  const double turns = warp_size * schedulers *
                       ((on_values + index_share * on_indices) / speeds.float_lanes +
                        1.0 * on_doubles / speeds.double_lanes);
  const SiteId site = site_at(SIM_CALLER);
  demand_at(site)[Limit::Instructions] += turns / schedulers;
  add_cycles(*thread.warp, site, std::max(turns, hopper.arithmetic_latency * in_a_chain));
  return 0;
}

// Each reading moves the thread's clock on a little. A thread that reads it very often, and touches
// no memory in between, is waiting for a time. Its clock then takes ever longer strides, so that
// the loop ends soon, and its launch is estimated to take that long.
long long clock() noexcept {
  using namespace sim;
  constexpr double start_of_wait = 1024 * hopper.l1_latency;
  constexpr double longest_stride = 1e8;
  const double launch_start = 1000 * device.timeline.start() * device.card.timed->speeds.gigahertz;
  say_that_times_are_estimates();
  if (current == nullptr) return std::llround(launch_start);
  Warp& warp = *current->warp;
  if (is_timing()) current->worker->requests.retire_if_full(warp.live);
  ThreadExtras& own = current->extras();
  device.launch.profile.has_read_clock = true;
  if (std::exchange(own.work_at_clock_reading, current->work) != current->work) own.idle_cycles = 0;
  const double stride =
      std::clamp((own.idle_cycles - start_of_wait) / 64, hopper.l1_latency, longest_stride);
  own.idle_cycles += stride;
  own.clock_reading = std::max(own.clock_reading + stride, warp.time.cycles);
  warp.clock_reading = std::max(warp.clock_reading, own.clock_reading);
  return std::llround(launch_start + own.clock_reading);
}

}  // namespace gpulab_sim::abi
