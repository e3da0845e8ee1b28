#include "memory/locals.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/lanes.hpp"
#include "observers/accumulators.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::LocalState;

// The C library writes unseen, as sincosf() does, so bytes are unset only while they all hold this.
constexpr char local_filler = '\xfe';

// What a call takes of a GPU's stack, besides its arrays.
constexpr std::size_t least_frame_bytes = 16;
constexpr std::size_t usual_frame_bytes = 32;

std::size_t array_bytes(const LocalState& local) {
  return local.layout.bytes == local.layout.element_bytes ? 0 : local.layout.bytes;
}

std::string describe_element(const LocalState& local, Offset offset) {
  Allocation array;
  array.layout = local.layout;
  return array.describe_element(offset, 1);
}

bool is_unset(const LocalState& local, std::size_t byte) {
  return (local.unset[byte / 8] >> byte % 8 & 1) != 0;
}

void mark_set(LocalState& local, std::size_t offset, std::size_t size) {
  for (std::size_t byte = offset; byte < offset + size; ++byte) {
    local.unset_bytes -= is_unset(local, byte) ? 1 : 0;
    local.unset[byte / 8] &= ~(1U << byte % 8);
  }
  if (local.unset_bytes == 0 && local.margin == 0) stop_watching(local);
}

[[gnu::noinline]] void read_local(LocalState& local, std::size_t offset, std::size_t size,
                                  Address caller) {
  std::size_t unset = 0;
  for (std::size_t byte = offset; byte < offset + size; ++byte) {
    if (!is_unset(local, byte)) continue;
    if (local.first[byte] != local_filler) return mark_set(local, offset, size);
    ++unset;
  }
  if (unset == 0) return;
  const SiteId site = site_at(caller);
  try_unset_read(site, [&]() -> Finding {
    return {Kind::UninitializedRead,
            array_bytes(local) == 0 && unset == local.layout.bytes
                ? fmt::format("local variable `{}` is read before it is set", local.name)
            : array_bytes(local) == 0
                ? fmt::format("part of local variable `{}` is read before it is set", local.name)
                : fmt::format("{} of local array `{}` is read before it is set",
                              describe_element(local, static_cast<Offset>(offset)), local.name),
            "A local variable starts with a leftover value. Give it one where it is declared, such "
            "as `= 0` for a sum or `= {}` for an array.",
            {{site, device.launch.describe(*current) + " reads it"},
             {site_at(local.declared_at), "declared here"}}};
  });
  for (std::size_t byte = offset; byte < offset + size; ++byte) {
    if (is_unset(local, byte))
      local.first[byte] = garbage_at(address_of(local.first + byte), site, false);
  }
  mark_set(local, offset, size);
}

[[noreturn, gnu::noinline]] void fail_overrun(const LocalState& local, Offset offset,
                                              Access access) {
  const auto end = static_cast<Offset>(local.layout.bytes);
  fail_thread({Kind::OutOfBounds,
               fmt::format("{} is outside local array `{}`, which has {} elements",
                           describe_element(local, offset < 0 ? offset : std::max(offset, end)),
                           local.name, local.layout.bytes / local.layout.element_bytes),
               "On a GPU this lands in another variable, unnoticed. Compare the declared size with "
               "the loop's limits.",
               {{site_here(),
                 device.launch.describe(*current) + (is_read(access) ? " reads it" : " writes it")},
                {site_at(local.declared_at), "declared here"}}},
              cudaErrorIllegalAddress);
}

void check_depth(const ThreadExtras& stack, bool surely, Address caller) {
  const auto bytes = [&](std::size_t frame) {
    return stack.recursive_calls.size() * frame + stack.recursion_array_bytes;
  };
  if (bytes(usual_frame_bytes) <= device.stack_limit) return;
  const bool certain =
      (surely || stack.recursion_array_bytes > 0) && bytes(least_frame_bytes) > device.stack_limit;
  if (!certain && !first_time(Kind::StackOverflow, no_site)) return;
  Finding finding{
      Kind::StackOverflow,
      fmt::format("{} nested calls {} more than a thread's stack, which has {} bytes",
                  stack.recursive_calls.size(), certain ? "need" : "may need", device.stack_limit),
      "On a GPU each call takes about 32 bytes, and its local arrays. Use a loop, or raise the "
      "limit before the launch with cudaDeviceSetLimit(cudaLimitStackSize, bytes).",
      {{site_at(caller), device.launch.describe(*current) + " enters this function"}},
      certain ? Severity::Error : Severity::Warning};
  if (certain) fail_thread(std::move(finding), cudaErrorIllegalAddress);
  report(std::move(finding));
}

ThreadExtras* stack_in_recursion() {
  ThreadExtras* extras = current->optional_extras.get();
  return extras != nullptr && !extras->recursive_calls.empty() ? extras : nullptr;
}

}  // namespace

void stop_watching(const LocalState& local) {
  LocalState** link = &current->locals;
  while (*link != nullptr && *link != &local) link = &(*link)->next;
  if (*link != nullptr) *link = local.next;
}

[[gnu::noinline]] void check_local_access(Address address, std::size_t size, Access access,
                                          Address caller) {
  if (current->has_accumulators) check_accumulator_use(address, size, access, caller);
  check_local_variables(address, size, access, caller);
}

void check_local_variables(Address address, std::size_t size, Access access, Address caller) {
  for (LocalState* local = current->locals; local != nullptr; local = local->next) {
    const std::size_t offset = address - address_of(local->first);
    const std::size_t bytes = local->layout.bytes;
    if (offset + local->margin >= bytes + 2 * local->margin) continue;
    if (offset >= bytes || size > bytes - offset)
      fail_overrun(*local, static_cast<Offset>(offset), access);
    if (local->unset_bytes == 0) return;
    return is_read(access) ? read_local(*local, offset, size, caller)
                           : mark_set(*local, offset, size);
  }
}

}  // namespace sim

namespace gpulab_sim::abi {

void watch_local(LocalState* local, const volatile void* place, const volatile void* initial,
                 const char* name, const Layout& layout, std::size_t margin,
                 unsigned char* unset) noexcept {
  using namespace sim;
  char* first = pointer_to(address_of(place));
  if (initial != nullptr) {
    std::memcpy(first, pointer_to(address_of(initial)), layout.bytes);
  } else {
    std::memset(first, local_filler, layout.bytes);
  }
  Thread* thread = current;
  if (thread == nullptr) return;
  const std::size_t unset_bytes =
      initial == nullptr && device.launch.observers.checks ? layout.bytes : 0;
  *local = {thread->locals, first, layout, margin, name, SIM_DEVICE_CALLER, unset, unset_bytes};
  if (unset_bytes > 0) std::memset(unset, 0xff, layout.bytes / 8 + 1);
  if (unset_bytes > 0 || margin > 0) thread->locals = local;
  if (ThreadExtras* stack = stack_in_recursion())
    stack->recursion_array_bytes += array_bytes(*local);
}

void forget_local(LocalState* local) noexcept {
  using namespace sim;
  if (current == nullptr) return;
  if (current->locals == local) current->locals = local->next;
  if (ThreadExtras* stack = stack_in_recursion())
    stack->recursion_array_bytes -= array_bytes(*local);
}

void fail_index(const char* name, long extent) noexcept {
  using namespace sim;
  if (current != nullptr)
    fail_thread(explain_bad_index(name, extent, extent), cudaErrorIllegalAddress);
}

void enter_recursion(const char* function, bool surely) noexcept {
  using namespace sim;
  if (current == nullptr) return;
  ThreadExtras& stack = current->extras();
  std::vector<const char*>& calls = stack.recursive_calls;
  const bool is_running = std::find(calls.rbegin(), calls.rend(), function) != calls.rend();
  calls.push_back(function);
  if (is_running) check_depth(stack, surely, SIM_CALLER);
}

void leave_recursion() noexcept {
  if (sim::current != nullptr) sim::current->extras().recursive_calls.pop_back();
}

}  // namespace gpulab_sim::abi
