// The stream of a kernel's accesses. Each is checked for its address, then shown to the observers.
#pragma once

#include "device.hpp"
#include "memory/locals.hpp"
#include "observers/bad_addresses.hpp"

namespace sim {

/// The allocation that an access of the running thread falls in, or null for the thread's own
/// memory. An access that a GPU would not allow ends the thread.
Allocation* check_address(const RawAccess& raw);

/// One load or store instruction. `piece` counts the instructions that come from one
/// call, of which `pieces` copy one struct.
void device_access(const RawAccess& raw, Address caller, std::size_t piece = 0,
                   std::size_t pieces = 1);

/// A struct copy or memcpy, as the instructions that it would take.
void device_range_access(const RawAccess& raw, Address caller);

/// What a hook does for an access of the running thread that has no shortcut.
void look_up_access(Address address, std::size_t size, Access access, Address caller);

/// Looks for bytes that nothing has written, in the object that a read starts.
void check_is_set(const CheckedAccess& checked, std::size_t object_bytes);

// For a plain access that has just joined its request by the shortcut.
void observe_joined_read(const Request& request, Address address);
void observe_joined_write(const Request& request, Address address);

/// Whether a block that has used the allocation before may read or write these bytes.
inline bool is_plainly_valid(const Allocation& allocation, const Block* block,
                             const RawAccess& raw) {
  return (allocation.holder == block || allocation.prepared_at == device.launch.first_tick) &&
         allocation.holds(allocation.offset_of(raw.address), raw.size) &&
         (is_read(raw.access) || allocation.space != Space::Constant);
}

/// Runs for every load and store of a kernel, so the common cases come first, and call nothing.
template <std::size_t Size, Access Kind>
[[gnu::always_inline]] inline void on_device_access(Thread& thread, Address address,
                                                    Address caller) {
  if constexpr (Kind == Access::Read || Kind == Access::Write) {
    Request& request = *thread.next_request;
    if (request.caller == caller && request.position == thread.position &&
        request.valid.contains(address) && address % Size == 0 &&
        (request.lanes & thread.lane_bit) == 0) {
      RequestQueue::join(request, thread, address);
      if (Kind == Access::Write) return observe_joined_write(request, address);
      const Allocation& allocation = *request.allocation;
      if (request.deferred && allocation.written.contains(address - allocation.base, Size)) return;
      return observe_joined_read(request, address);
    }
    const Launch& launch = device.launch;
    if (const Allocation* allocation = device.arena.find(address)) {
      if (!launch.observers.any && (Kind == Access::Read || thread.taint.site == no_site) &&
          is_plainly_valid(*allocation, thread.block, {address, Size, Kind})) {
        if (Kind == Access::Write) ++thread.worker->progress;
        return;
      }
    } else if (thread.stack.contains(address)) {
      if (thread.locals != nullptr || thread.has_accumulators)
        check_local_access(address, Size, Kind, caller);
      return;
    } else if (Kind == Access::Read && launch.parameters().contains(address)) {
      return;
    }
  }
  look_up_access(address, Size, Kind, caller);
}

}  // namespace sim
