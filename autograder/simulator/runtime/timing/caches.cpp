#include "timing/caches.hpp"

#include <bit>

#include "device.hpp"

namespace sim {
namespace {

constexpr int bytes_in_sector = 32;

double l2_bytes() { return device.card.timed->speeds.l2_mib * mib; }

}  // namespace

int Caches::load_into_l1(const LineAccess& access) {
  const std::uint64_t room = device.card.timed->speeds.l1_kib * kib / line_bytes;
  Line& line = lines_[access.line];
  if (line.in_l1 == 0 || line.block != access.block || l1_entries_ - line.entered_l1 > room) {
    line.in_l1 = 0;
    line.block = access.block;
    line.entered_l1 = ++l1_entries_;
  }
  const int missing = std::popcount(access.sectors & ~line.in_l1);
  line.in_l1 |= access.sectors;
  return missing;
}

Caches::Line& Caches::in_l2(const LineAccess& access) {
  Line& line = lines_[access.line];
  if (line.in_l2 == 0 || 1.0 * (l2_entries_ - line.entered_l2) * line_bytes > l2_bytes()) {
    line.in_l2 = line.written = 0;
    line.entered_l2 = ++l2_entries_;
  }
  return line;
}

Caches::Traffic& Caches::traffic_of(const Allocation& allocation) {
  Traffic& traffic = traffic_[allocation.base];
  traffic.array_bytes = static_cast<double>(allocation.capacity);
  return traffic;
}

int Caches::load_into_l2(const LineAccess& access) {
  Line& line = in_l2(access);
  const unsigned missing = access.sectors & ~line.in_l2;
  if (missing == 0) return 0;
  // Main memory is read two sectors at a time.
  const unsigned fetched = ((missing & 3) != 0 ? 3 : 0) | ((missing & 12) != 0 ? 12 : 0);
  line.in_l2 |= fetched;
  const int bytes = bytes_in_sector * std::popcount(fetched);
  traffic_of(*access.allocation).read += bytes;
  return bytes;
}

int Caches::store_into_l2(const LineAccess& access) {
  Line& line = in_l2(access);
  const int bytes = bytes_in_sector * std::popcount(access.sectors & ~line.written);
  line.in_l2 |= access.sectors;
  line.written |= access.sectors;
  traffic_of(*access.allocation).written += bytes;
  return bytes;
}

void Caches::add_atomic_cycles(const LineAccess& access, double cycles) {
  Atomics& atomics = atomics_.try_emplace(access.line / 4, Atomics{access.block}).first->second;
  atomics.has_other_blocks |= atomics.first_block != access.block;
  atomics.cycles += cycles;
}

// A sample cannot see which lines other blocks have fetched already. But what goes beyond the size
// of an array is a second visit, and finds its line if that part of the array fits into L2.
double Caches::dram_bytes(double scale) const {
  double total = 0;
  for (const auto& [array, traffic] : traffic_) {
    const double misses = scale > 1 ? std::max(0.0, 1 - l2_bytes() / traffic.array_bytes) : 1;
    for (const double bytes : {scale * traffic.read, scale * traffic.written}) {
      const double first_visits = std::min(bytes, traffic.array_bytes);
      total += first_visits + (bytes - first_visits) * misses;
    }
  }
  return total;
}

double Caches::most_atomic_cycles(double scale) const {
  double most = 0;
  for (const auto& [place, atomics] : atomics_)
    most = std::max(most, atomics.cycles * (atomics.has_other_blocks ? scale : 1));
  return most;
}

}  // namespace sim
