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
    line.gaps = 0;
    line.entered_l2 = ++l2_entries_;
  }
  return line;
}

Caches::Traffic& Caches::traffic_of(const LineAccess& access) {
  Traffic& traffic = traffic_[access.allocation->base];
  traffic.first_line = std::min(traffic.first_line, access.line);
  traffic.last_line = std::max(traffic.last_line, access.line);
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
  traffic_of(access).read += bytes;
  return bytes;
}

int Caches::store_into_l2(const LineAccess& access, int bytes, bool is_scattered) {
  Line& line = in_l2(access);
  Traffic& traffic = traffic_of(access);
  const int written = bytes_in_sector * std::popcount(access.sectors & ~line.written);
  const int unknown = bytes_in_sector * std::popcount(access.sectors & ~line.in_l2);
  const int more_gaps = std::max(-line.gaps, unknown - bytes);
  line.in_l2 |= access.sectors;
  line.written |= access.sectors;
  line.gaps += more_gaps;
  traffic.written += written;
  traffic.gaps += more_gaps;
  traffic.has_scattered_stores |= is_scattered;
  return written;
}

void Caches::add_atomic_cycles(const LineAccess& access, double cycles) {
  Atomics& atomics = atomics_.try_emplace(access.line / 4, Atomics{access.block}).first->second;
  atomics.has_other_blocks |= atomics.first_block != access.block;
  atomics.cycles += cycles;
}

// A sample cannot see what the other blocks do to its lines, so the size of each array must tell.
double Caches::dram_bytes(double scale) const {
  double total = 0;
  for (const auto& [array, traffic] : traffic_) {
    const double size = 1.0 * (traffic.last_line - traffic.first_line + 1) * line_bytes;
    // What goes beyond it is a second visit, which finds as much of the array as fits into L2.
    const double misses = scale > 1 ? std::max(0.0, 1 - l2_bytes() / size) : 1;
    const auto moved = [&](double bytes) {
      return std::min(bytes, size) + std::max(0.0, bytes - size) * misses;
    };
    // A sector with gaps must be read before it can be written, unless other stores fill them.
    const double stored = scale * (traffic.written - traffic.gaps);
    const double gaps = std::min(scale * traffic.gaps, std::max(0.0, size - stored));
    total += moved(scale * traffic.read) + moved(scale * traffic.written) +
             gaps / bytes_in_sector *
                 (traffic.has_scattered_stores ? hopper.partial_store_bytes : bytes_in_sector);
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
