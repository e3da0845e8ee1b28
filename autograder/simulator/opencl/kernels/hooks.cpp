// The functions that compiler/instrument.cpp makes kernels call.
#include <bit>

#include "execution/lanes.hpp"
#include "hooks/device_access.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"

namespace sim::opencl {
namespace {

namespace abi = gpulab_sim::abi;

template <class Kind = Site>
[[gnu::always_inline]] inline Kind& arrive(unsigned number) {
  Site* site = running.program->sites[number].get();
  current->stated_caller = address_of(site);
  return static_cast<Kind&>(*site);
}

Layout layout_of(const Type& type) {
  const bool is_array = type.kind == Type::Array;
  return {type.bytes, is_array ? type.element_bytes : type.bytes, type.columns, false};
}

template <std::size_t Size>
void access_whole(Access access, Address address) {
  if (access == Access::Read) {
    on_device_access<Size, Access::Read>(*current, address, current->stated_caller);
  } else if (access == Access::Write) {
    on_device_access<Size, Access::Write>(*current, address, current->stated_caller);
  } else {
    look_up_access(address, Size, access, current->stated_caller);
  }
}

void access_lanes(const AccessSite& site, Address address) {
  const std::size_t step = site.type.element_bytes;
  for_each_lane(site.lanes, [&](int lane) {
    touch({address + lane * step, step, site.access}, step, lane);
  });
  // A kernel that leaves out a lane has still used the element.
  Allocation* allocation = device.arena.find(address);
  if (device.section.active && allocation != nullptr &&
      allocation->holds(allocation->offset_of(address), site.type.bytes)) {
    note_device_use(*allocation, allocation->offset_of(address), site.type.bytes,
                    !is_read(site.access));
  }
}

/// Whether it is in one of the few constants that stay in the program's library.
bool is_linked_constant(Address address) {
  return !device.arena.contains(address) && !current->stack.contains(address) &&
         library_at(pointer_to(address)) == running.program->library;
}

void leave_loops(abi::LoopState* loops, std::size_t depth, std::size_t deepest) {
  while (std::less_equal()(loops + depth, current->loop) &&
         std::less()(current->loop, loops + deepest)) {
    abi::leave_loop();
  }
}

}  // namespace

void run_work_item(const void* arguments) {
  WorkItem item;
  Thread& thread = *current;
  thread.work_item = &item;
  device.launch.restricted = running.has_restrict;
  running.kernel->run(arguments);
  running.busiest_accesses = std::max(running.busiest_accesses, thread.work);
  thread.work += item.operations;
  device.launch.counts.of_threads[Counter::work] += item.operations;
}

void check_restrictions(Address address, Access access) {
  for (const Restriction& each : running.restrictions) {
    if (each.range.contains(address) &&
        (access == Access::Atomic || is_read(access) != each.may_read)) {
      fail_thread(
          {each.kind, each.message, each.advice, {{site_here(), describe_actor() + " does"}}},
          cudaErrorIllegalAddress);
    }
  }
}

void touch(const RawAccess& raw, std::size_t widest, std::size_t part) {
  check_restrictions(raw.address, raw.access);
  if (is_read(raw.access) && is_linked_constant(raw.address)) return;
  if (check_address(raw) == nullptr)
    return check_local_access(raw.address, raw.size, raw.access, current->stated_caller);
  const int shift = std::countr_zero(raw.address | raw.size | widest | 16);
  const std::size_t pieces = raw.size >> shift;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    device_access({raw.address + (piece << shift), std::size_t{1} << shift, raw.access},
                  current->stated_caller, part << 20 | piece, part == 0 ? pieces : 1);
  }
}

extern "C" {

void gpulab_opencl_work(unsigned number) {
  const auto& site = arrive<WorkSite>(number);
  current->work_item->operations += site.operations;
  running.float_operations += site.float_operations;
  running.double_operations += site.double_operations;
}

void gpulab_opencl_access(unsigned number, Address address) {
  const auto& site = arrive<AccessSite>(number);
  const RawAccess raw{address, site.type.bytes, site.access};
  if ((address & (site.alignment - 1)) != 0) {
    check_address({address, 1, site.access});  // a wild pointer is misaligned only by the way
    fail_thread(explain_misaligned(raw, site.alignment), cudaErrorMisalignedAddress);
  }
  if (site.lanes != 0) return access_lanes(site, address);
  if (raw.size > site.alignment || raw.size > 16 || !running.restrictions.empty() ||
      !device.arena.contains(address))
    return touch(raw, site.alignment);
  switch (raw.size) {
    case 1:
      return access_whole<1>(site.access, address);
    case 2:
      return access_whole<2>(site.access, address);
    case 4:
      return access_whole<4>(site.access, address);
    case 8:
      return access_whole<8>(site.access, address);
    default:
      return access_whole<16>(site.access, address);
  }
}

void gpulab_opencl_check(unsigned number, Address address) {
  const auto& site = arrive<AccessSite>(number);
  if (!is_linked_constant(address)) check_address({address, site.type.bytes, site.access});
}

void gpulab_opencl_range(unsigned number, Address address, std::size_t bytes) {
  const auto& site = arrive<AccessSite>(number);
  // Copying a private struct does not use its values, and its padding is never set.
  if (bytes == 0 || (is_read(site.access) && current->stack.contains(address))) return;
  touch({address, bytes, site.access}, site.alignment);
}

void gpulab_opencl_index(unsigned number, long index) {
  const auto& site = arrive<VariableSite>(number);
  const auto extent = static_cast<long>(site.type.extent);
  // An array of no elements or one, at the end of a struct, may stand for a longer one.
  if ((index < 0 || index >= extent) && (extent > 1 || !site.name.empty()))
    fail_thread(explain_bad_index(site.name, index, extent), cudaErrorIllegalAddress);
}

void* gpulab_opencl_variable(unsigned number, const void* initial) {
  auto& site = arrive<VariableSite>(number);
  VariableSite& first = *site.first_use;
  const Layout layout = layout_of(site.type);
  if (site.address_space == local_address_space)
    return abi::shared_variable(&first.storage, site.name.c_str(), layout);
  if (first.storage == nullptr) {
    const Space space = site.address_space == 2 ? Space::Constant : Space::Global;
    first.storage = abi::device_variable(space, site.name.c_str(), layout, initial);
  }
  return first.storage;
}

void gpulab_opencl_declare(unsigned number, abi::LocalState* state, const void* place) {
  const auto& site = arrive<VariableSite>(number);
  stop_watching(*state);  // from the last iteration
  abi::watch_local(state, place, nullptr, site.name.c_str(), layout_of(site.type),
                   site.type.kind == Type::Array ? array_margin : 0,
                   reinterpret_cast<unsigned char*>(state + 1));
}

void gpulab_opencl_forget(unsigned /*number*/, abi::LocalState* state) { stop_watching(*state); }

void gpulab_opencl_iterate(unsigned number, abi::LoopState* loops, std::size_t depth,
                           std::size_t deepest) {
  arrive(number);
  leave_loops(loops, depth, deepest);
  if (current->loop != loops + depth - 1) abi::enter_loop(loops + depth - 1, false, 1);
  ++current->work_item->operations;
  abi::next_iteration();
}

void gpulab_opencl_leave_loops(unsigned /*number*/, abi::LoopState* loops, std::size_t depth,
                               std::size_t deepest) {
  leave_loops(loops, depth, deepest);
}

void gpulab_opencl_enter_call(unsigned number, abi::LoopState* state) {
  arrive(number);
  abi::enter_loop(state, false, 1);
  current->position += scramble(number) << 8;
  current->work_item->calls += scramble(number + 1);
}

void gpulab_opencl_leave_call(unsigned number, abi::LoopState* state) {
  arrive(number);
  current->work_item->calls -= scramble(number + 1);
  current->loop = state;
  abi::leave_loop();
}

void gpulab_opencl_builtin(unsigned number, char* slots) {
  const auto& site = arrive<BuiltinSite>(number);
  site.run({site, slots});
}

}  // extern "C"

}  // namespace sim::opencl
