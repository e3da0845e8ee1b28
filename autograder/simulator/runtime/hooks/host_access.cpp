#include "hooks/host_access.hpp"

#include <string_view>

#include "api/calls.hpp"
#include "observers/races.hpp"

#include "device.hpp"

namespace sim {
namespace {

struct LibraryState {
  const char* name;
  int depth;
  bool on_device;    // it has touched device memory, so it is no call on host vectors
  bool one_element;  // it is how Thrust does `vector[i]` for the host
  bool copies;       // any other algorithm uses host memory only as the GPU would use its own
};
[[gnu::tls_model("initial-exec")]] thread_local LibraryState library;

void begin_device_work() {
  library.on_device = true;
  device.timeline.host_waits_for_all();
  if (!library.one_element) count_in_section(Counter::library_calls);
}

void count_library_access(Allocation& allocation, Offset offset, const RawAccess& raw) {
  using enum Counter;
  const bool reads = is_read(raw.access);
  note_device_use(allocation, offset, raw.size, !reads);
  count_in_section(reads ? global_load_bytes : global_store_bytes, raw.size);
}

[[gnu::noinline]] Allocation& arena_access(const RawAccess& raw, Address caller, bool is_copy) {
  const RuntimeLock lock(device.api_mutex);
  Allocation* found = device.arena.find(raw.address);
  if (found == nullptr || found->freed) stop_program(explain_bad_access(raw));
  Allocation& allocation = *found;
  const bool in_library = library.depth > 0;
  if (!allocation.host_may_touch() && !in_library) stop_program(explain_host_touching_device(raw));
  const Offset offset = allocation.offset_of(raw.address);
  if (!allocation.holds(offset, raw.size)) stop_program(explain_bad_access(raw));

  if (!allocation.host_may_touch()) {
    if (!library.on_device) begin_device_work();
    device.arena.open(allocation);
    if (device.settings.checks && is_read(raw.access) && !is_copy &&
        allocation.is_unset(offset, raw.size) &&
        first_time(Kind::UninitializedRead, site_at(caller))) {
      report(explain_unset_read(allocation, offset, raw.size, site_here()));
    }
  } else if (in_library && !library.one_element) {
    if (!library.on_device && allocation.space == Space::Managed) begin_device_work();
  } else if (!device.timeline.idle() && raw.access != Access::VolatileRead) {
    observe_outside_kernel({allocation, offset, raw.size, site_at(caller)}, raw.access, false);
  }
  if (!is_read(raw.access) && !is_copy) allocation.written.insert(offset, raw.size);
  if (device.section.active && library.on_device && !library.one_element) {
    count_library_access(allocation, offset, raw);
  } else {
    count_in_section(Counter::host_accesses, (raw.size + 3) / 4);
  }
  return allocation;
}

void count_if_watched(const RawAccess& raw) {
  for (const Range& range : device.section.watched) {
    if (range.contains(raw.address)) count_in_section(Counter::host_accesses, (raw.size + 3) / 4);
  }
}

}  // namespace

void host_access(const RawAccess& raw, Address caller) {
  if (device.arena.contains(raw.address)) {
    if (raw.size > 0) arena_access(raw, caller, false);
  } else {
    count_if_watched(raw);
  }
}

void host_copy(Address to, Address from, std::size_t bytes, Address caller) {
  if (bytes == 0) return;
  const Allocation* source = device.arena.contains(from)
                                 ? &arena_access({from, bytes, Access::Read}, caller, true)
                                 : nullptr;
  if (device.arena.contains(to)) {
    Allocation& target = arena_access({to, bytes, Access::Write}, caller, true);
    copy_written_state(target, target.offset_of(to), source,
                       source != nullptr ? source->offset_of(from) : 0, bytes);
  }
  // A Thrust copy between the host and the device is a cudaMemcpy. A sort's temporary is not.
  if (library.on_device && library.copies && (source == nullptr || !device.arena.contains(to))) {
    if (source != nullptr) count_in_section(Counter::device_to_host_bytes, bytes);
    if (device.arena.contains(to)) count_in_section(Counter::host_to_device_bytes, bytes);
    return;
  }
  count_if_watched({from, bytes, Access::Read});
  count_if_watched({to, bytes, Access::Write});
}

void copy_written_state(Allocation& to, Offset to_offset, const Allocation* from,
                        Offset from_offset, std::size_t bytes) {
  if (!device.settings.checks || from == nullptr || from == &to || from->host_may_touch() ||
      to.host_may_touch() || from->written.count_in(from_offset, bytes) == bytes) {
    to.written.insert(to_offset, bytes);
    return;
  }
  to.written.erase(to_offset, bytes);
  for (std::size_t i = 0; i < bytes; ++i) {
    if (from->written.contains(from_offset + i)) to.written.insert(to_offset + i, 1);
  }
}

const char* library_name() { return library.depth > 0 ? library.name : nullptr; }

}  // namespace sim

namespace gpulab_sim::abi {

void enter_library(const char* name) noexcept {
  if (sim::current != nullptr || sim::library.depth++ > 0) return;
  const std::string_view call = name;
  sim::library.name = name;
  sim::library.copies = call.find("copy") != std::string_view::npos;
  sim::library.one_element =
      call == "thrust::get_value" || call == "thrust::assign_value" || call == "thrust::iter_swap";
}

void leave_library() noexcept {
  if (sim::current == nullptr && --sim::library.depth == 0) sim::library = {};
}

}  // namespace gpulab_sim::abi
