#include "hooks/c_library.hpp"

#include <fmt/core.h>
#include <printf.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "execution/lanes.hpp"
#include "hooks/device_access.hpp"
#include "hooks/host_access.hpp"
#include "hooks/host_heap.hpp"

#include "device.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[noreturn]] void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

namespace sim {
namespace {

// Thrust copies between the host and the device this way, and programs fill pinned memory.
void check_host_side(const void* side, const void* other, std::size_t bytes, const char* role) {
  if (!device.arena.contains(address_of(other))) return;
  const HostRoom room = host_room_at(address_of(side));
  if (bytes <= room.bytes) return;
  const char* call = library_name() != nullptr ? library_name() : "a copy";
  stop_program(explain_long_copy(call, bytes, role, room));
}

void* copy_bytes(void* to, const void* from, std::size_t bytes, Address caller) {
  if (current == nullptr) {
    check_host_side(to, from, bytes, "destination");
    check_host_side(from, to, bytes, "source");
    host_copy(address_of(to), address_of(from), bytes, caller);
  } else {
    device_range_access({address_of(from), bytes, Access::Read}, caller);
    device_range_access({address_of(to), bytes, Access::Write}, caller);
  }
  return std::memmove(to, from, bytes);
}

void* allocate_in_kernel(std::size_t bytes, Address caller) {
  const RuntimeLock lock(device.worker_mutex);
  device.heap_in_use = true;
  if (bytes > device.heap_limit - device.heap_bytes) {
    device.heap_ran_out = true;
    return nullptr;
  }
  const Allocation* allocation =
      device.arena.allocate(Space::Global, Origin::DeviceHeap, bytes, {"", site_at(caller)});
  if (allocation == nullptr) return nullptr;
  device.heap_bytes += bytes;
  return pointer_to(allocation->base);
}

Finding explain_wrong_free(const Allocation* allocation) {
  if (allocation != nullptr && allocation->freed)
    return explain_use_after_free(*allocation, "freed again here");
  return {allocation != nullptr ? Kind::DevicePointer : Kind::HostPointer,
          fmt::format("free() or delete is given {}",
                      allocation != nullptr ? allocation->describe() : "host memory"),
          "Each allocator has its own function to free memory: cudaFree for cudaMalloc and "
          "cudaMallocManaged, cudaFreeHost for cudaMallocHost, and free() for malloc() on the same "
          "side.",
          {{site_here(), "called here"}}};
}

// Returns whether the pointer is the C library's to free.
bool release_unless_host(void* pointer, Address caller) {
  const Address address = address_of(pointer);
  if (current == nullptr && !device.arena.contains(address)) return true;
  if (pointer == nullptr) return false;
  Allocation* allocation = device.arena.find(address);
  if (current == nullptr) stop_program(explain_wrong_free(allocation));
  if (allocation == nullptr || allocation->freed || allocation->origin != Origin::DeviceHeap) {
    fail_thread(explain_wrong_free(allocation), cudaErrorIllegalAddress);
  }
  settle_stores(*current);
  current->worker->requests.close_shortcuts();
  const RuntimeLock lock(device.worker_mutex);
  device.heap_bytes -= allocation->capacity;
  device.arena.free(*allocation, site_at(caller));
  return false;
}

}  // namespace

void flush_device_output() {
  if (device.output.empty()) return;
  device.progress.clear_line();
  std::fwrite(device.output.data(), 1, device.output.size(), stdout);
  device.output.clear();
}

}  // namespace sim

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

void* gpulab_sim_memcpy(void* to, const void* from, std::size_t bytes) {
  return sim::copy_bytes(to, from, bytes, SIM_CALLER);
}
void* gpulab_sim_memmove(void* to, const void* from, std::size_t bytes) {
  return sim::copy_bytes(to, from, bytes, SIM_CALLER);
}
void* gpulab_sim_memset(void* to, int value, std::size_t bytes) {
  using namespace sim;
  const RawAccess raw{address_of(to), bytes, Access::Write};
  current == nullptr ? host_access(raw, SIM_CALLER) : device_range_access(raw, SIM_CALLER);
  return std::memset(to, value, bytes);
}

int gpulab_sim_printf(const char* format, ...) {
  using namespace sim;
  std::va_list arguments;
  va_start(arguments, format);
  char* text = nullptr;
  const int length =
      current == nullptr ? std::vprintf(format, arguments) : vasprintf(&text, format, arguments);
  va_end(arguments);
  if (current != nullptr && length >= 0) {
    const RuntimeLock lock(device.worker_mutex);
    device.output.append(text, length);
    std::free(text);
    if (device.output.size() > device.printf_limit) flush_device_output();
    return static_cast<int>(parse_printf_format(format, 0, nullptr));  // a GPU counts arguments
  }
  return length;
}

void gpulab_sim___assert_fail(const char* condition, const char* file, unsigned line,
                              const char* function) {
  using namespace sim;
  if (current == nullptr) __assert_fail(condition, file, line, function);
  fail_thread({Kind::Assertion,
               fmt::format("the assertion `{}` fails", condition),
               "The launch stops, and later CUDA calls return cudaErrorAssert.",
               {{site_here(), "in " + device.launch.describe(*current)}}},
              cudaErrorAssert);
}

// In a kernel it counts cycles, in 32 bits.
std::clock_t gpulab_sim_clock() {
  return sim::current == nullptr ? std::clock() : static_cast<unsigned>(gpulab_sim::abi::clock());
}

void* gpulab_sim_malloc(std::size_t bytes) {
  return sim::current == nullptr ? sim::note_host_block(std::malloc(bytes), bytes, SIM_CALLER)
                                 : sim::allocate_in_kernel(bytes, SIM_CALLER);
}
void* gpulab_sim_calloc(std::size_t count, std::size_t size) {
  return sim::note_host_block(std::calloc(count, size), count * size, SIM_CALLER);
}
void* gpulab_sim_realloc(void* pointer, std::size_t bytes) {
  return sim::note_host_block(std::realloc(pointer, bytes), bytes, SIM_CALLER);
}
void* gpulab_sim_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return sim::note_host_block(std::aligned_alloc(alignment, bytes), bytes, SIM_CALLER);
}
int gpulab_sim_posix_memalign(void** pointer, std::size_t alignment, std::size_t bytes) {
  const int error = posix_memalign(pointer, alignment, bytes);
  if (error == 0) sim::note_host_block(*pointer, bytes, SIM_CALLER);
  return error;
}
void gpulab_sim_free(void* pointer) {
  if (sim::release_unless_host(pointer, SIM_CALLER)) std::free(pointer);
}

// operator new and operator delete, by their mangled names.
#define SIM_NEW(name)                                                                             \
  void* gpulab_sim_##name(std::size_t bytes) {                                                    \
    return sim::current == nullptr ? sim::note_host_block(operator new(bytes), bytes, SIM_CALLER) \
                                   : sim::allocate_in_kernel(bytes, SIM_CALLER);                  \
  }
#define SIM_DELETE(name)                                                         \
  void gpulab_sim_##name(void* pointer) {                                        \
    if (sim::release_unless_host(pointer, SIM_CALLER)) operator delete(pointer); \
  }
SIM_NEW(_Znwm)
SIM_NEW(_Znam)
SIM_DELETE(_ZdlPv)
SIM_DELETE(_ZdlPvm)
SIM_DELETE(_ZdaPv)
SIM_DELETE(_ZdaPvm)

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
