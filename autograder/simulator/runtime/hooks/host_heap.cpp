#include "hooks/host_heap.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <memory_resource>
#include <mutex>
#include <string_view>

#include "hooks/host_access.hpp"
#include "memory/zeroed_array.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __libc_free(void*);
extern "C" void* __libc_realloc(void*, std::size_t);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace sim {
namespace {

struct HostBlock {
  std::size_t capacity;
  std::size_t size;  // less than the capacity in a std::vector with room to grow
  Address caller;
};

// The table's nodes lie apart from the heap, where a program that overruns a block cannot reach.
struct HostHeap {
  std::mutex mutex;
  std::pmr::monotonic_buffer_resource pages{allocate_zeroed(1 << 20), 1 << 20};
  std::pmr::unsynchronized_pool_resource nodes{&pages};
  std::pmr::map<Address, HostBlock> blocks{&nodes};
};

// It is never destroyed, as free() is called until the process ends.
constinit std::atomic<HostHeap*> host_heap = nullptr;

// Code that was not compiled for the simulator can grow a vector unseen. It then overwrites this
// mark, which follows the last element.
constexpr std::string_view end_mark = "\xa7\x5c\xe1\x93\x3d\xb6\x8f\xc9";

std::string_view end_mark_of(const HostBlock& block) {
  return end_mark.substr(0, block.capacity - block.size);
}

void forget_host_block(void* block) {
  HostHeap* heap = host_heap;
  if (heap == nullptr || block == nullptr) return;
  const std::lock_guard lock(heap->mutex);
  heap->blocks.erase(address_of(block));
}

}  // namespace

void* note_host_block(void* block, std::size_t bytes, Address caller) {
  note_library_allocation();
  static HostHeap& heap = *(host_heap = new HostHeap);
  if (block == nullptr) return block;
  const std::lock_guard lock(heap.mutex);
  heap.blocks[address_of(block)] = {bytes, bytes, caller};
  return block;
}

HostRoom host_room_at(Address address) {
  HostHeap* heap = host_heap;
  if (heap == nullptr) return {};
  const std::lock_guard lock(heap->mutex);
  const auto next = heap->blocks.upper_bound(address);
  if (next == heap->blocks.begin()) return {};
  const auto& [start, block] = *std::prev(next);
  const std::size_t offset = address - start;
  if (offset > block.capacity) return {};
  const std::string_view mark = end_mark_of(block);
  const bool marked = std::string_view(pointer_to(start + block.size), mark.size()) == mark;
  const std::size_t size = marked ? block.size : block.capacity;
  return {size - std::min(offset, size), block.caller, size < block.capacity};
}

}  // namespace sim

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

// These two replace the C library's for the whole process, since a library or a lab's tests may
// free what the program has allocated.
void free(void* block) noexcept {
  sim::forget_host_block(block);
  __libc_free(block);
}
void* realloc(void* block, std::size_t bytes) noexcept {
  sim::forget_host_block(block);
  return __libc_realloc(block, bytes);
}

// std::vector calls this whenever its size changes.
void gpulab_sim___sanitizer_annotate_contiguous_container(const void* start,
                                                          const void* /*capacity_end*/,
                                                          const void* /*old_end*/,
                                                          const void* end) {
  using namespace sim;
  HostHeap* heap = host_heap;
  if (heap == nullptr) return;
  const std::lock_guard lock(heap->mutex);
  const auto found = heap->blocks.find(address_of(start));
  if (found == heap->blocks.end()) return;
  HostBlock& block = found->second;
  block.size = std::min(address_of(end) - address_of(start), block.capacity);
  std::ranges::copy(end_mark_of(block), pointer_to(found->first + block.size));
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
