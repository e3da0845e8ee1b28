#include "hooks/device_access.hpp"

#include <cstring>
#include <utility>

#include "api/calls.hpp"
#include "execution/lanes.hpp"
#include "execution/loops.hpp"
#include "hooks/virtual_tables.hpp"

#include "device.hpp"

namespace sim {
namespace {

[[noreturn, gnu::noinline]] void fail_access(const RawAccess& raw) {
  fail_thread(explain_bad_access(raw), cudaErrorIllegalAddress);
}

// The rewriter turns __device__ variables into references, which themselves lie in host memory.
bool loads_variable_reference(const RawAccess& raw) {
  if (raw.size != sizeof(Address) || !program_image().contains(raw.address)) return false;
  const Address target = *pointer_to<Address>(raw.address);
  const Allocation* allocation = device.arena.find(target);
  return allocation != nullptr && allocation->base == target &&
         (allocation->origin == Origin::Variable || allocation->origin == Origin::DynamicShared);
}

// A kernel's literals and tables lie among the host's, which it can reach only by an argument.
bool is_own_constant(Address address) {
  return is_read_only(address) && std::ranges::count(device.launch.host_constants, address) == 0;
}

bool is_built_in(Address address) {
  return Range{address_of(&threadIdx), sizeof(uint3)}.contains(address) ||
         Range{address_of(&blockIdx), sizeof(uint3)}.contains(address);
}

[[gnu::noinline]] void check_outside_arena(const RawAccess& raw) {
  const bool reads = is_read(raw.access);
  if (reads && (device.launch.parameters().contains(raw.address) || is_built_in(raw.address) ||
                loads_variable_reference(raw)))
    return;
  const bool allowed =
      reads ? is_own_constant(raw.address) : std::exchange(current->binding_static, false);
  if (!allowed && is_registered(raw.address))
    gpulab_sim::abi::unsupported("kernels that use memory from cudaHostRegister");
  if (!allowed) fail_access(raw);
  if (reads) check_virtual_call(raw);
}

[[gnu::noinline]] void prepare_or_fail(Allocation& allocation, const RawAccess& raw) {
  const Launch& launch = device.launch;
  if (allocation.freed) fail_access(raw);
  if (&allocation == launch.named_variable)
    fail_thread(explain_named_variable(allocation, raw), cudaErrorIllegalAddress);
  if (allocation.space == Space::Shared) {
    claim_shared(allocation, *current->block);
  } else {
    device.arena.open(allocation);
    allocation.history.settled = launch.settled;
    std::atomic_ref(allocation.prepared_at) = launch.first_tick;
  }
  if (!is_plainly_valid(allocation, current->block, raw)) fail_access(raw);
}

void observe_volatile_read(const CheckedAccess& checked) {
  const bool is_flag = acquire(*current, checked.address(), checked.is_shared());
  if (is_flag || current->in_waiting_loop()) {
    observe_poll(checked);
  } else {
    observe_read(checked, Access::VolatileRead);
  }
}

[[gnu::always_inline]] inline void observe_store(const CheckedAccess& checked, Access access) {
  Thread& thread = *current;
  if (device.launch.observers.checks) {
    observe_write(
        checked, access,
        access == Access::VolatileWrite && release(thread, checked.address(), checked.is_shared()));
  }
  if (thread.taint.site != no_site) suspect_taint(checked);
  checked.mark_written();
}

CheckedAccess access_in(const Request& request, Address address) {
  return {*request.allocation, request.allocation->offset_of(address), request.size, request.site};
}

/// An access `has_shortcut` if it is all that the caller's instruction ever makes.
void observe_access(const RawAccess& raw, Address caller, std::size_t piece, std::size_t pieces,
                    bool has_shortcut) {
  Thread& thread = *current;
  const Observers& observers = device.launch.observers;
  const bool reads = is_read(raw.access);
  const bool is_first = piece == 0 || pieces == 1;
  if (!reads && is_first) settle_stores(thread);
  Allocation* allocation = check_address(raw);
  if (allocation == nullptr) return check_local_access(raw.address, raw.size, raw.access, caller);
  if (!reads) ++thread.worker->progress;
  if (raw.access == Access::VolatileRead && give_way_if_polling(raw.address, raw.size, caller))
    check_address(raw);
  if (!observers.any && (reads || thread.taint.site == no_site)) return;

  const CheckedAccess checked{*allocation, allocation->offset_of(raw.address), raw.size,
                              site_at(caller)};
  if (!observers.any) return suspect_taint(checked);
  RequestQueue& requests = thread.worker->requests;
  Request& request = requests.find(checked, raw.access, piece, has_shortcut ? caller : 0);
  if (request.allocation != allocation || request.size != raw.size) {
    if (request.deferred) requests.record_deferred_reads(*request.allocation);
    if (device.section.active && !checked.is_shared())
      note_device_use(*allocation, checked.offset, checked.size, !reads);
  }
  RequestQueue::join(request, thread, raw.address);
  if (!reads) return observe_store(checked, raw.access);
  if (observers.checks && is_first) check_is_set(checked, pieces * checked.size);
  if (request.deferred) return;
  if (observers.checks && raw.access == Access::VolatileRead) observe_volatile_read(checked);
  if (observers.checks && raw.access == Access::Read) observe_read(checked, Access::Read);
}

}  // namespace

Allocation* check_address(const RawAccess& raw) {
  Allocation* allocation = device.arena.find(raw.address);
  if (allocation == nullptr) {
    if (!current->stack.contains(raw.address)) check_outside_arena(raw);
  } else if (!is_plainly_valid(*allocation, current->block, raw)) {
    prepare_or_fail(*allocation, raw);
  }
  return allocation;
}

void check_is_set(const CheckedAccess& checked, std::size_t object_bytes) {
  if (!checked.allocation.written.contains(checked.offset, object_bytes)) [[unlikely]]
    read_unset_memory(checked, object_bytes);
}

[[gnu::noinline]] void observe_joined_read(const Request& request, Address address) {
  if (!device.launch.observers.checks) return;
  const CheckedAccess checked = access_in(request, address);
  check_is_set(checked, checked.size);
  if (!request.deferred) observe_read(checked, Access::Read);
}

[[gnu::noinline]] void observe_joined_write(const Request& request, Address address) {
  settle_stores(*current);
  ++current->worker->progress;
  observe_store(access_in(request, address), Access::Write);
}

void device_access(const RawAccess& raw, Address caller, std::size_t piece, std::size_t pieces) {
  observe_access(raw, caller, piece, pieces, false);
}

[[gnu::noinline]] void look_up_access(Address address, std::size_t size, Access access,
                                      Address caller) {
  if (address % size != 0) {
    device_range_access({address, size, access}, caller);  // a struct aligned to less than its size
  } else {
    observe_access({address, size, access}, caller, 0, 1, true);
  }
}

void device_range_access(const RawAccess& raw, Address caller) {
  if (raw.size == 0) return;
  if (!is_read(raw.access)) settle_stores(*current);
  if (check_address(raw) == nullptr)
    return check_local_access(raw.address, raw.size, raw.access, caller);
  const std::size_t step = std::size_t{1} << std::countr_zero(raw.address | raw.size | 4);
  for (std::size_t piece = 0; piece * step < raw.size; ++piece) {
    device_access({raw.address + piece * step, step, raw.access}, caller, piece, raw.size / step);
  }
}

}  // namespace sim
