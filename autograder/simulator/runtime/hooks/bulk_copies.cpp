#include "hooks/bulk_copies.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "execution/lanes.hpp"
#include "execution/mbarrier.hpp"
#include "gpulab_sim/ptx.hpp"
#include "hooks/device_access.hpp"
#include "memory/tensor_map.hpp"
#include "observers/async_races.hpp"
#include "observers/overlap.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr unsigned tile_alignment = 128;
constexpr unsigned map_alignment = 64;
constexpr unsigned bulk_sector_bytes = 32;

[[noreturn]] void fail_bulk_copy(Kind kind, std::string message, const char* advice,
                                 cudaError_t error) {
  fail_thread({kind,
               std::move(message),
               advice,
               {{site_here(), device.launch.describe(*current) + " starts the copy"}}},
              error);
}

void check_bulk_alignment(const RawAccess& raw, unsigned alignment, const char* advice) {
  if (raw.address % alignment == 0) return;
  Finding finding = explain_misaligned(raw, alignment);
  finding.advice = advice;
  fail_thread(std::move(finding), cudaErrorMisalignedAddress);
}

/// Moves the chunks of one copy. In global memory, they count as accesses of the running thread.
class ChunkMover {
 public:
  explicit ChunkMover(const BulkCopy& copy)
      : copy_(copy),
        loads_(copy.barrier != 0),
        operation_(loads_ ? loads_of_phase(copy.barrier, copy.caller)
                          : current->block->async().stores[current->id].running(AsyncKind::Store),
                   {current, 1}, copy.caller) {}

  /// Only the first bytes may lie inside the tensor. Even so, a store writes the whole chunk.
  void move(Address shared, Address global, std::size_t inside, std::uint16_t fill = 0) {
    ++chunks_;
    if (loads_) {
      char* to = operation_.use_chunk(shared);
      std::fill_n(reinterpret_cast<std::uint16_t*>(to), chunk_bytes / sizeof fill, fill);
      if (inside > 0) std::memcpy(to, use_global({global, inside, Access::Read}), inside);
    } else if (inside > 0) {
      const char* from = operation_.use_chunk(shared);
      std::memcpy(use_global({global, chunk_bytes, Access::Write}), from, chunk_bytes);
      settle_stores(*current);
    }
  }

  void finish() const {
    ++current->worker->progress;
    if (device.launch.observers.counters) {
      Counts& counts = counts_at(site_at(copy_.caller)).tally.counts;
      counts[loads_ ? Counter::global_load_bytes : Counter::global_store_bytes] += global_bytes_;
      counts[loads_ ? Counter::global_load_sectors : Counter::global_store_sectors] += sectors_;
    }
    if (!loads_) return;
    count_async_copy(copy_.caller, global_bytes_);
    complete_bytes(copy_.barrier, chunks_ * chunk_bytes, copy_.caller);
  }

 private:
  char* use_global(const RawAccess& raw) {
    Allocation* allocation = check_address(raw);
    if (allocation == nullptr || allocation->space == Space::Shared) {
      fail_bulk_copy(Kind::InvalidCopy, "a bulk copy's other side is not in global memory",
                     "It copies between shared memory and memory from cudaMalloc.",
                     cudaErrorIllegalAddress);
    }
    const Address sector = raw.address / bulk_sector_bytes;
    global_bytes_ += raw.size;
    const CheckedAccess checked{*allocation, allocation->offset_of(raw.address), raw.size,
                                operation_.access().start.site()};
    if (std::exchange(last_sector_, sector) != sector) {
      ++sectors_;
      time_bulk_sector(*allocation, raw.address, loads_, checked.site);
    }
    if (device.section.active) note_device_use(*allocation, checked.offset, raw.size, !loads_);
    if (device.launch.observers.checks && loads_) {
      check_is_set(checked, raw.size);
      observe_read(checked, Access::Read);
    } else if (device.launch.observers.checks) {
      observe_write(checked, Access::Write, false);
      checked.mark_written();
    }
    return pointer_to(raw.address);
  }

  BulkCopy copy_;
  bool loads_;
  AsyncOperation operation_;
  std::uint64_t chunks_ = 0;
  std::uint64_t global_bytes_ = 0;
  std::uint64_t sectors_ = 0;
  Address last_sector_ = 0;
};

TensorMap read_tensor_map(Address address) {
  const RawAccess raw{address, sizeof(TensorMap), Access::Read};
  const Allocation* allocation = check_address(raw);
  const auto holds_it = [&](Range parameter) { return parameter.contains(address); };
  if (allocation != nullptr ? allocation->space == Space::Shared
                            : std::ranges::none_of(current->extras().grid_constants, holds_it)) {
    fail_bulk_copy(
        Kind::InvalidCopy,
        fmt::format("a tensor map lies in {} memory, where the copy engine cannot read it",
                    allocation != nullptr ? "shared" : "local"),
        "Declare the kernel's parameter as `const __grid_constant__ CUtensorMap`, and "
        "pass it on by pointer or reference. A map may also lie in constant or global "
        "memory.",
        cudaErrorIllegalAddress);
  }
  check_bulk_alignment(raw, map_alignment, "Keep the map in a variable of type CUtensorMap.");
  const TensorMap map = *pointer_to<TensorMap>(address);
  if (map.mark != TensorMap::valid_mark) {
    fail_bulk_copy(Kind::InvalidCopy, "a bulk copy is given a tensor map that was never encoded",
                   "Fill the map with cuTensorMapEncodeTiled before the launch, and check that it "
                   "returns CUDA_SUCCESS.",
                   cudaErrorIllegalInstruction);
  }
  return map;
}

void check_corner(const TensorMap& map, std::span<const std::int32_t> corner, bool loads) {
  if (corner.size() != map.rank) {
    fail_bulk_copy(
        Kind::InvalidCopy,
        fmt::format("a .{}d copy is given a tensor map of {} dimensions", corner.size(), map.rank),
        "The instruction takes as many coordinates as the map's tensorRank.",
        cudaErrorIllegalInstruction);
  }
  if (corner[0] * map.dimensions[0].stride % chunk_bytes != 0) {
    fail_bulk_copy(Kind::Misaligned,
                   fmt::format("a box starts at element {} of a row, which is not at a multiple of "
                               "16 bytes",
                               corner[0]),
                   "The first coordinate counts elements along a row, and the second counts rows. "
                   "The first, times the size of an element, must be a multiple of 16.",
                   cudaErrorIllegalInstruction);
  }
  if (!loads && std::ranges::min(corner) < 0) {
    fail_bulk_copy(Kind::InvalidCopy, "a bulk store has a negative coordinate",
                   "Only a load may start before the tensor. A store may reach past its end.",
                   cudaErrorIllegalInstruction);
  }
}

// Here every shared variable is aligned. One with room to spare may have been aligned by hand.
void warn_if_aligned_by_luck(Address tile, std::int64_t bytes, Address caller) {
  const Allocation& allocation = *device.arena.find(tile);
  const Offset spare = allocation.end - allocation.offset_of(tile) - bytes;
  if (allocation.declared_alignment >= tile_alignment || spare >= tile_alignment - chunk_bytes ||
      current->block->claims.size() == 1 || !first_time(Kind::Misaligned, site_at(caller)))
    return;
  report({Kind::Misaligned,
          fmt::format("a tensor copy needs 128-byte alignment, and {} is declared without it",
                      allocation.describe()),
          "On a GPU it may follow another shared variable, and then the copy fails. Declare it "
          "with __align__(128), or __align__(1024) if it is swizzled.",
          {{site_at(caller), device.launch.describe(*current) + " starts the copy"}},
          Severity::Warning});
}

/// Where a row of the box starts in the tensor, before its first coordinate. Nothing if outside.
std::optional<Address> find_row(const TensorMap& map, std::span<const std::int32_t> corner,
                                unsigned row) {
  Address address = map.address;
  for (unsigned i = 1; i < map.rank; row /= map.dimensions[i++].box) {
    const TensorMap::Dimension& dimension = map.dimensions[i];
    const std::int64_t index = std::int64_t{corner[i]} + row % dimension.box * dimension.step;
    if (index < 0 || index > dimension.last) return std::nullopt;
    address += index * dimension.stride;
  }
  return address;
}

}  // namespace

void copy_bulk(const BulkCopy& copy, Address global, std::uint32_t bytes) {
  constexpr const char* advice = "Both addresses and the size must be multiples of 16 bytes.";
  const bool loads = copy.barrier != 0;
  check_bulk_alignment({copy.shared, 1, loads ? Access::Write : Access::Read}, chunk_bytes, advice);
  check_bulk_alignment({global, 1, loads ? Access::Read : Access::Write}, chunk_bytes, advice);
  if (bytes % chunk_bytes != 0) {
    fail_bulk_copy(Kind::InvalidCopy, fmt::format("a bulk copy has {} bytes", bytes), advice,
                   cudaErrorIllegalInstruction);
  }
  ChunkMover mover(copy);
  for (std::uint32_t offset = 0; offset < bytes; offset += chunk_bytes)
    mover.move(copy.shared + offset, global + offset, chunk_bytes);
  mover.finish();
}

void copy_tensor_box(const BulkCopy& copy, Address map_address,
                     std::span<const std::int32_t> corner) {
  const TensorMap map = read_tensor_map(map_address);
  const bool loads = copy.barrier != 0;
  check_corner(map, corner, loads);
  check_bulk_alignment({copy.shared, 1, loads ? Access::Write : Access::Read}, tile_alignment,
                       "A tile of a tensor copy must start at a multiple of 128 bytes, and at one "
                       "of 1024 for the 128-byte swizzle to start with its first row. Use alignas, "
                       "and put barriers and other small variables after the tiles.");
  const auto element_bytes = static_cast<std::int64_t>(map.dimensions[0].stride);
  const std::int64_t tensor_row_bytes = (map.dimensions[0].last + 1LL) * element_bytes;
  const std::int64_t row_bytes = map.dimensions[0].box * element_bytes;
  const std::int64_t pitch = std::max<std::int64_t>(row_bytes, map.swizzle_width);
  unsigned rows = 1;
  for (unsigned i = 1; i < map.rank; ++i) rows *= map.dimensions[i].box;

  ChunkMover mover(copy);
  for (unsigned row = 0; row < rows; ++row) {
    const std::optional<Address> start = find_row(map, corner, row);
    for (std::int64_t byte = 0; byte < row_bytes; byte += chunk_bytes) {
      const std::int64_t x = corner[0] * element_bytes + byte;
      const std::int64_t inside = start && x >= 0 ? tensor_row_bytes - x : 0;
      mover.move(swizzled(copy.shared + row * pitch + byte, map.swizzle_width),
                 start.value_or(0) + x, std::clamp<std::int64_t>(inside, 0, chunk_bytes), map.fill);
    }
  }
  warn_if_aligned_by_luck(copy.shared, rows * pitch, copy.caller);
  mover.finish();
}

}  // namespace sim

void gpulab_sim::abi::add_grid_constant(const volatile void* parameter,
                                        std::size_t bytes) noexcept {
  if (sim::current != nullptr)
    sim::current->extras().grid_constants.push_back({sim::address_of(parameter), bytes});
}
