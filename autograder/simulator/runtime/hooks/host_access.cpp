#include "hooks/host_access.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <string_view>

#include "api/calls.hpp"
#include "graphs/capture.hpp"
#include "observers/races.hpp"

#include "device.hpp"

namespace sim {
namespace {

struct LibraryState {
  const char* name;
  int depth;
  std::uint64_t number;  // of the calls on the device, from 1
  bool on_device;        // it has touched device memory, so it is no call on host vectors
  bool one_element;      // it is how Thrust does `vector[i]` for the host
  bool copies;           // any other algorithm uses host memory only as the GPU would use its own
  bool is_device_algorithm;
  bool has_allocated;
  Address frame;        // the caller's variables lie above it, unless it is 0
  double device_bytes;  // that it has read and written
  double multiply_adds;
  std::size_t element_bytes;
};
[[gnu::tls_model("initial-exec")]] thread_local LibraryState library;
[[gnu::tls_model("initial-exec")]] thread_local int host_algorithms;  // of Thrust, under way

[[noreturn]] void refuse_device_memory(const RawAccess& raw) {
  Finding finding = explain_host_touching_device(raw);
  if (host_algorithms > 0) {
    finding.advice =
        "This Thrust algorithm runs on the host, which cannot follow a device pointer. Make "
        "thrust::device its first argument.";
  }
  stop_program(std::move(finding));
}

void begin_device_work() {
  refuse_library_in_capture();
  static std::uint64_t calls = 0;
  library.number = ++calls;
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

// At the card's limit, a call reads and writes each byte of an array at most once.
void count_library_traffic(Allocation& allocation, const RawAccess& raw) {
  LibraryTraffic& traffic = allocation.library_traffic;
  if (traffic.call != library.number) traffic = {library.number};
  std::size_t& moved = is_read(raw.access) ? traffic.read : traffic.written;
  const std::size_t more = std::min<std::size_t>(raw.size, allocation.capacity - moved);
  moved += more;
  library.device_bytes += static_cast<double>(more);
}

[[gnu::noinline]] Allocation& arena_access(const RawAccess& raw, Address caller, bool is_copy) {
  const RuntimeLock lock(device.api_mutex);
  Allocation* found = device.arena.find(raw.address);
  if (found == nullptr || found->freed) stop_program(explain_bad_access(raw));
  Allocation& allocation = *found;
  const bool in_library = library.depth > 0;
  if (!allocation.host_may_touch() && !in_library) refuse_device_memory(raw);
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
  if (library.on_device) count_library_traffic(allocation, raw);
  if (device.section.active && library.on_device && !library.one_element) {
    count_library_access(allocation, offset, raw);
  } else {
    count_in_section(Counter::host_accesses, (raw.size + 3) / 4);
    if (allocation.space == Space::Managed && !is_read(raw.access))
      count_in_section(Counter::host_to_global_bytes, raw.size);
  }
  return allocation;
}

[[noreturn]] void refuse_host_memory(const char* note) {
  stop_program({Kind::HostPointer,
                fmt::format("{} runs on the device, and touches host memory", library.name),
                "The device can reach only device memory. Capture variables by value, with [=], "
                "and keep arrays in a thrust::device_vector or in memory from cudaMalloc.",
                {{site_here(), note}}});
}

/// Whether memory outside the arena, which a functor touches, would be the host's beside a GPU.
bool is_out_of_reach(const RawAccess& raw) {
  if (is_read_only(raw.address) || is_registered(raw.address)) return false;
  if (program_image().contains(raw.address)) {
    // The rewriter turns device variables into references, which lie among the host's variables.
    return raw.size != sizeof(Address) ||
           (is_read(raw.access) && !device.arena.contains(*pointer_to<Address>(raw.address)));
  }
  if (library.frame == 0) return false;
  const Address here = address_of(__builtin_frame_address(0));
  if (raw.address >= here && raw.address < library.frame) return false;
  const Range callers_stack{library.frame, 8 * mib};
  return !library.has_allocated || (callers_stack.contains(raw.address) && gettid() == getpid());
}

void plain_host_access(const RawAccess& raw, Address caller) {
  if (!is_read(raw.access)) device.timeline.note_host_store(raw.address);
  if (!device.registered.empty()) {
    const RuntimeLock lock(device.api_mutex);
    Allocation* pinned = find_registered(raw.address);
    if (pinned != nullptr && pinned->holds(pinned->offset_of(raw.address), raw.size) &&
        !device.timeline.idle())
      observe_outside_kernel({*pinned, pinned->offset_of(raw.address), raw.size, site_at(caller)},
                             raw.access, false);
  }
  for (const Range& range : device.section.watched) {
    if (range.contains(raw.address)) count_in_section(Counter::host_accesses, (raw.size + 3) / 4);
  }
}

}  // namespace

void host_access(const RawAccess& raw, Address caller) {
  if (device.arena.contains(raw.address)) {
    if (raw.size > 0) arena_access(raw, caller, false);
  } else if (in_device_functor() && is_out_of_reach(raw)) {
    refuse_host_memory(is_read(raw.access) ? "it is read here" : "it is written here");
  } else {
    plain_host_access(raw, caller);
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
  plain_host_access({from, bytes, Access::Read}, caller);
  plain_host_access({to, bytes, Access::Write}, caller);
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

bool in_device_algorithm() { return library.is_device_algorithm; }

void note_library_allocation() { library.has_allocated = library.depth > 0; }

void count_library_product(double multiply_adds, std::size_t element_bytes) {
  library.multiply_adds += multiply_adds;
  library.element_bytes = element_bytes;
}

}  // namespace sim

namespace gpulab_sim::abi {

void enter_library(const char* name, Side side, const void* frame) noexcept {
  if (side == Side::Host) ++sim::host_algorithms;
  if (side == Side::Host || sim::current != nullptr || sim::library.depth++ > 0) return;
  const std::string_view call = name;
  sim::library.name = name;
  sim::library.copies = call.find("copy") != std::string_view::npos;
  sim::library.one_element =
      call == "thrust::get_value" || call == "thrust::assign_value" || call == "thrust::iter_swap";
  // A plain copy may run between the two sides, each of which does its own half.
  const bool may_cross = call.ends_with(":copy") || call.ends_with(":copy_n") ||
                         call.starts_with("thrust::uninitialized_copy") || sim::library.one_element;
  sim::library.is_device_algorithm = side == Side::Device && !may_cross;
  sim::library.frame = sim::address_of(frame);
}

void leave_library(Side side) noexcept {
  if (side == Side::Host) {
    --sim::host_algorithms;
  } else if (sim::current == nullptr && --sim::library.depth == 0) {
    const sim::LibraryState call = std::exchange(sim::library, {});
    if (!call.on_device) return;
    const sim::RuntimeLock lock(sim::device.api_mutex);
    sim::device.timeline.add_library_call(
        sim::estimate_on_device(call.device_bytes, call.multiply_adds, call.element_bytes),
        call.name);
  }
}

void use_in_library(const volatile void* array) noexcept {
  using namespace sim;
  const Address address = address_of(array);
  if (in_device_algorithm() && library.depth == 1 && address != 0 &&
      !device.arena.contains(address) && !is_registered(address)) {
    refuse_host_memory("it is given a pointer to a host array here");
  }
}

void enter_functor() noexcept { sim::running_functors += sim::in_device_algorithm() ? 1 : 0; }
void leave_functor() noexcept { sim::running_functors -= sim::in_device_algorithm() ? 1 : 0; }

}  // namespace gpulab_sim::abi
