#include "memory/arena.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "device.hpp"

namespace sim {
namespace {

constexpr std::size_t slot_margin = 6 * mib;
constexpr std::size_t allocation_alignment = 256;
constexpr std::size_t quarantine_length = 4096;  // freed slots rest, to catch late uses

std::size_t slot_granules(std::size_t bytes, int granule_bits) {
  return ((2 * slot_margin + 2 * bytes) >> granule_bits) + 1;
}

Range pages_of(const Allocation& allocation) {
  const Address page = getpagesize();
  const Address first = allocation.base / page * page;
  return {first, (allocation.base + allocation.capacity - first + page - 1) / page * page};
}

void protect_pages(const Allocation& allocation, int protection) {
  const Range pages = pages_of(allocation);
  if (mprotect(pointer_to(pages.first), pages.size, protection) != 0) stop_for_lack_of_memory();
}

}  // namespace

void Arena::reserve() {
  for (std::size_t size = std::size_t{1} << 42; size >= 256 * mib; size /= 2) {
    void* start =
        mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) continue;
    owners_ = ZeroedArray<Allocation*>(size >> granule_bits);
    range_ = {address_of(start), size};
    next_granule_ = size / 32 >> granule_bits;  // room for wildly negative indices
    return;
  }
  stop_for_lack_of_memory();
}

Allocation* Arena::take_slot(std::size_t granules) {
  const bool full = next_granule_ + granules > range_.size >> granule_bits;
  std::deque<Allocation*>& resting = freed_[granules];
  if (resting.size() > (full ? 0 : quarantine_length)) {
    Allocation* oldest = resting.front();
    resting.pop_front();
    return oldest;
  }
  if (full) return nullptr;
  Allocation& allocation = allocations_.emplace_back();
  // The stagger keeps arrays from competing for the same sets of the CPU's cache.
  allocation.base = range_.first + (next_granule_ << granule_bits) + slot_margin +
                    allocations_.size() * 5 % 16 * allocation_alignment;
  for (; granules > 0; --granules) owners_[next_granule_++] = &allocation;
  return &allocation;
}

Allocation* Arena::allocate(Space space, Origin origin, std::size_t bytes, Label label) {
  const RuntimeLock lock(device.worker_mutex);
  if (range_.size == 0) reserve();
  const bool fits = bytes <= device.card.global_capacity - bytes_in_use_;
  Allocation* slot = fits ? take_slot(slot_granules(bytes, granule_bits)) : nullptr;
  if (slot == nullptr) {
    refused_bytes_ = bytes;
    return nullptr;
  }
  Allocation& allocation = *slot;
  const Address base =
      allocation.base + (space == Space::Shared ? -allocation.base % shared_alignment : 0);
  allocation = Allocation();
  allocation.base = base;
  allocation.end = static_cast<Offset>(bytes);
  allocation.space = space;
  allocation.origin = origin;
  allocation.written = ByteSet(bytes);
  allocation.history.bytes = allocation.capacity = bytes;
  allocation.serial = ++serial_;
  if (label.name.empty()) sites_.insert(label.site);
  allocation.label = std::move(label);
  bytes_in_use_ += bytes;
  const Range pages = pages_of(allocation);
  if (bytes >= smallest_with_huge_pages)
    madvise(pointer_to(pages.first), pages.size, MADV_HUGEPAGE);
  if (allocation.host_may_touch() || space == Space::Shared) {
    protect_pages(allocation, PROT_READ | PROT_WRITE);
    allocation.open = true;
  }
  if (allocation.host_may_touch()) std::memset(pointer_to(base), Allocation::filler, bytes);
  return slot;
}

void Arena::free(Allocation& allocation, SiteId site) {
  const RuntimeLock lock(device.worker_mutex);
  const Range pages = pages_of(allocation);
  madvise(pointer_to(pages.first), pages.size, MADV_DONTNEED);
  protect_pages(allocation, PROT_NONE);
  allocation.freed = true;
  allocation.freed_at = site;
  allocation.open = false;
  allocation.prepared_at = 0;
  allocation.written = {};
  allocation.history = {};
  allocation.read_in_section = {};
  allocation.written_in_section = {};
  bytes_in_use_ -= allocation.capacity;
  if (allocation.pool != nullptr) allocation.pool->bytes -= allocation.capacity;
  if (allocation.owned_by_graph) return;
  freed_[slot_granules(allocation.capacity, granule_bits)].push_back(&allocation);
}

bool Arena::revive(Allocation& allocation) {
  if (allocation.capacity > device.card.global_capacity - bytes_in_use_) return false;
  allocation.freed = false;
  allocation.freed_at = no_site;
  allocation.written = ByteSet(allocation.capacity);
  allocation.history.bytes = allocation.capacity;
  bytes_in_use_ += allocation.capacity;
  return true;
}

void Arena::open(Allocation& allocation) {
  const RuntimeLock lock(device.worker_mutex);
  if (allocation.open) return;
  protect_pages(allocation, PROT_READ | PROT_WRITE);
  allocation.open = true;
  opened_.push_back(&allocation);
}

void Arena::close_all() {
  for (Allocation* allocation : opened_) {
    if (!allocation->open || allocation->host_may_touch()) continue;
    protect_pages(*allocation, PROT_NONE);
    allocation->open = false;
  }
  opened_.clear();
}

std::vector<Allocation*> Arena::live() {
  const RuntimeLock lock(device.worker_mutex);
  std::vector<Allocation*> result;
  for (Allocation& allocation : allocations_) {
    if (!allocation.freed) result.push_back(&allocation);
  }
  return result;
}

}  // namespace sim
