// Counted work, per site, per launch and per section. docs/simulator.md defines each counter.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/card.hpp"
#include "memory/allocation.hpp"

// clang-format off
#define SIM_LAUNCH_COUNTERS(X) \
  X(global_load_requests) X(global_load_sectors) X(global_store_requests) \
  X(global_store_sectors) X(shared_load_conflicts) X(shared_store_conflicts) \
  X(shared_load_requests) X(shared_store_requests) X(global_loads) X(global_stores) \
  X(global_load_bytes) X(global_store_bytes) X(shared_loads) X(shared_stores) X(constant_loads) \
  X(global_atomics) X(shared_atomics) X(atomic_collisions) X(barriers) X(warp_operations) \
  X(requests) X(active_lanes) X(blocks) X(threads) X(work) X(busiest_thread_work) \
  X(shared_atomic_conflicts) X(shared_load_bytes) X(shared_store_bytes) \
  X(tensor_multiply_adds) X(async_copy_bytes) X(overlapped_copy_bytes) X(stack_bytes)

#define SIM_SECTION_COUNTERS(X) \
  X(launches) X(library_calls) X(allocations) X(host_to_device_bytes) X(device_to_host_bytes) \
  X(device_to_device_bytes) X(pageable_copy_bytes) X(host_accesses) X(timeline_bytes) \
  X(critical_path_bytes) X(copies) X(host_to_global_bytes)
// clang-format on

namespace sim {

#define SIM_ENUMERATOR(name) name,
enum class Counter : std::uint8_t {
  SIM_LAUNCH_COUNTERS(SIM_ENUMERATOR) SIM_SECTION_COUNTERS(SIM_ENUMERATOR)
};
#undef SIM_ENUMERATOR

#define SIM_NAME(name) #name,
inline constexpr auto counter_names =
    std::to_array<std::string_view>({SIM_LAUNCH_COUNTERS(SIM_NAME) SIM_SECTION_COUNTERS(SIM_NAME)});
#undef SIM_NAME

struct Counts {
  std::array<std::uint64_t, counter_names.size()> values{};

  std::uint64_t& operator[](Counter counter) { return values[static_cast<std::size_t>(counter)]; }
  void add(const Counts& other) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += other.values[i];
  }
};

/// One request, kept to be drawn.
struct Sample {
  int cost = 0;  // sectors, or passes through the banks; 0 for no sample
  int ideal = 1;
  int lanes = 0;
  int size = 0;
  bool shared = false;
  bool store = false;
  Label array;
  std::array<Offset, warp_size> offsets{};

  [[nodiscard]] bool is_worse_than(const Sample& other) const {
    return std::tuple(cost * other.ideal, lanes, cost) >
           std::tuple(other.cost * ideal, other.lanes, other.cost);
  }
};

struct Tally {
  Counts counts;
  Sample worst;

  void add(const Tally& other) {
    counts.add(other.counts);
    if (other.worst.is_worse_than(worst)) worst = other.worst;
  }
};

/// Sectors, or passes through the banks.
struct Cost {
  int actual = 0;
  int ideal = 0;
  int lines = 0;  // of global memory, if there are estimates
};

/// The addresses of a whole warp's request, relative to the first, and what they cost.
struct Pattern {
  std::array<std::uint32_t, warp_size> offsets{};
  int size = 0;
  bool shared = false;
  bool load = false;
  Cost cost;
};

struct SiteCounts {
  SiteId site = no_site;
  Tally tally = {};
  std::array<Pattern, 3> last = {};  // as written, and two and four times as wide
};

/// Loads or stores of one kind, added up.
struct RequestSum {
  std::int64_t requests = 0;
  std::int64_t lanes = 0;
  std::int64_t cost = 0;    // sectors, or bank conflicts
  std::int64_t passes = 0;  // through the banks, or one for each line of global memory

  RequestSum& operator+=(const RequestSum& other) {
    requests += other.requests;
    lanes += other.lanes;
    cost += other.cost;
    passes += other.passes;
    return *this;
  }
  RequestSum operator-() const { return {-requests, -lanes, -cost, -passes}; }
};

struct LaunchCounts {
  std::vector<SiteCounts> sites;
  std::vector<std::uint16_t> positions;  // by site: its place in `sites`, plus one
  Counts of_threads;
};

struct Request;

/// For the running launch.
SiteCounts& counts_at(SiteId site);
/// How many different pieces of 2^shift bytes the lanes touch.
int count_distinct(const Request& request, int shift);
RequestSum count_request(const Request& request);
/// What a load or store would cost if each lane took 2^doublings times as many bytes.
RequestSum cost_if_wider(const Request& request, int doublings);
/// Adds to the site of `example` accesses of its kind, with `size` bytes for each lane.
void add_requests(const Request& example, std::size_t size, const RequestSum& sum);
/// Redraws the site's worst request for accesses that are merged into `size` bytes.
void widen_sample(const Request& example, std::size_t size);
void count_finished_block(const Block& block);

/// Closes the running launch's counts. Those of a sample of its blocks are scaled up.
Counts finish_launch_counts();
/// `estimate` is a JSON object, or empty.
void write_launch_event(const Counts& totals, const std::string& estimate);

/// Another name for a counter, or for a multiple of it.
struct CounterAlias {
  std::string_view name;
  Counter counter;
  std::uint64_t factor = 1;
};

/// A stretch of the program that a test harness measures.
struct Section {
  bool active = false;
  Counts totals;
  std::vector<SiteCounts> sites;
  std::vector<Range> watched;
  std::uint64_t path_at_start = 0;
  std::optional<std::uint64_t> blocks_at_ends;  // see run_only_ends()
  std::size_t withheld_bytes = 0;               // of the card's memory

  // For OpenCL.
  std::vector<CounterAlias> aliases;
  std::map<std::string, std::uint64_t> other_totals;
};

void count_in_section(Counter counter, std::uint64_t amount = 1);

/// Notes that the device has read or written these bytes.
void note_device_use(Allocation& allocation, Offset offset, std::size_t size, bool write);
/// The same for the lanes that are in the allocation of the request.
void note_device_use(const Request& request);

void write_section_event(std::string_view name, std::size_t elements);

}  // namespace sim
