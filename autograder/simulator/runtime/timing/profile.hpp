// Adds up what the watched blocks of a launch ask of each part of the card.
#pragma once

#include <atomic>
#include <vector>

#include "observers/counters.hpp"
#include "observers/requests.hpp"
#include "timing/caches.hpp"
#include "timing/limits.hpp"

namespace sim {

/// About as many as take the simulator as long as one access.
inline constexpr int multiply_adds_per_step = 4;

struct Profile {
  /// Bytes for Dram, requests for L2, and otherwise cycles.
  std::vector<ByLimit> by_site;
  Caches caches;
  std::uint64_t blocks = 0;
  std::uint64_t steps = 0;
  std::uint64_t accesses = 0;
  double scale = 1;                          // from these blocks to the whole grid
  std::atomic<bool> has_read_clock = false;  // so every block must be watched
  double operations = 0;                     // of all lanes, for the roofline
  double tensor_operations = 0;
  double block_cycles = 0;  // that the blocks would take if each ran alone: in all, and the most
  double longest_block_cycles = 0;
};

// These do nothing unless the running block is watched for an estimate.

/// A request as written. Those of one warp come in the order of the program.
void time_request(const Request& request, CodePlace place);
/// Requests as nvcc would make them. A sum is negative if it takes some back.
void time_instructions(const Request& example, const RequestSum& sum);
/// A sector of global memory that TMA moves for the running thread.
void time_bulk_sector(const Allocation& allocation, Address address, bool loads, SiteId site);
/// The running thread's share of a product. `weight` is 1 for 16-bit elements.
void time_product(SiteId site, double multiply_adds, double weight, bool of_warpgroup);
void time_warp_operation(Warp& warp, SiteId site);
void time_barrier(Block& block, SiteId site);
void time_finished_block(const Block& block);

}  // namespace sim
