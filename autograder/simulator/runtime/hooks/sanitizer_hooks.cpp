// The functions that -fsanitize=thread, alignment, bounds and the like make a program call.
#include <fmt/core.h>

#include <csignal>

#include "execution/lanes.hpp"
#include "gpulab_sim/numbers.hpp"
#include "hooks/check_records.hpp"
#include "hooks/device_access.hpp"
#include "hooks/host_access.hpp"
#include "hooks/virtual_tables.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Subscript;

// Apart, so that the hooks need no stack frame.
[[gnu::noinline]] void on_host_access(Address address, std::size_t size, Access access,
                                      Address caller) {
  host_access({address, size, access}, caller);
}

template <std::size_t Size, Access Kind>
[[gnu::always_inline]] inline void on_access(Address address, Address caller) {
  if (Thread* thread = current) {
    on_device_access<Size, Kind>(*thread, address, caller);
  } else if (device.arena.contains(address) || !device.section.watched.empty() ||
             !device.registered.empty() || in_device_functor() ||
             device.timeline.in_host_function()) {
    on_host_access(address, Size, Kind, caller);
  }
}

void on_range(const RawAccess& raw, Address caller) {
  current == nullptr ? host_access(raw, caller) : device_range_access(raw, caller);
}

int bits_of(const TypeDescription& type) { return 1 << (type.info >> 1); }

// An unsigned index that has wrapped is easier to recognise as the negative number that it was.
long integer_value(const TypeDescription& type, std::uint64_t bits) {
  const int unused =
      (type.info & 1) != 0 || bits_of(type) >= 32 ? std::max(64 - bits_of(type), 0) : 0;
  return static_cast<long>(bits << unused) >> unused;
}

std::string array_at(const CheckLocation& where) {
  const Subscript* best = nullptr;
  for (const Subscript& subscript : device.subscripts) {
    const bool around = subscript.line == where.line && subscript.first_column <= where.column &&
                        where.column <= subscript.last_column;
    if (around && (best == nullptr || subscript.first_column > best->first_column))
      best = &subscript;
  }
  return best != nullptr ? best->name : "";
}

}  // namespace
}  // namespace sim

bool gpulab_sim::abi::add_subscripts(const Subscript* subscripts, std::size_t count) noexcept {
  sim::device.subscripts.insert(sim::device.subscripts.end(), subscripts, subscripts + count);
  return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
extern "C" {

#define SIM_HOOK(name, size, access)                                                 \
  void __tsan_##name##size(void* address) {                                          \
    sim::on_access<size, sim::Access::access>(sim::address_of(address), SIM_CALLER); \
  }
#define SIM_HOOKS(size)                       \
  SIM_HOOK(read, size, Read)                  \
  SIM_HOOK(write, size, Write)                \
  SIM_HOOK(volatile_read, size, VolatileRead) \
  SIM_HOOK(volatile_write, size, VolatileWrite)
SIM_HOOKS(1)
SIM_HOOKS(2)
SIM_HOOKS(4)
SIM_HOOKS(8)
SIM_HOOKS(16)

void __tsan_read_range(void* address, std::size_t size) {
  sim::on_range({sim::address_of(address), size, sim::Access::Read}, SIM_CALLER);
}
void __tsan_write_range(void* address, std::size_t size) {
  sim::on_range({sim::address_of(address), size, sim::Access::Write}, SIM_CALLER);
}
void __tsan_vptr_update(void* address, void* table) {
  sim::note_virtual_table(sim::address_of(table));
  sim::on_access<sizeof(void*), sim::Access::Write>(sim::address_of(address), SIM_CALLER);
}
void __tsan_init() {}

// The host's std::atomic. The compiler replaces each operation with a call, which must do it.
#define SIM_HOST_UPDATE(bits, name, builtin)                                    \
  std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* at,     \
                                                   std::uint##bits##_t value) { \
    sim::device.timeline.note_host_store(sim::address_of(at));                  \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                \
  }
#define SIM_HOST_EXCHANGE(bits, strength)                                                  \
  bool __tsan_atomic##bits##_compare_exchange_##strength(                                  \
      std::uint##bits##_t* at, std::uint##bits##_t* expected, std::uint##bits##_t value) { \
    sim::device.timeline.note_host_store(sim::address_of(at));                             \
    sim::note_host_exchange(sim::address_of(at));                                          \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,       \
                                       __ATOMIC_SEQ_CST);                                  \
  }
#define SIM_HOST_ATOMICS(bits)                                                    \
  std::uint##bits##_t __tsan_atomic##bits##_load(const std::uint##bits##_t* at) { \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                 \
  }                                                                               \
  SIM_HOST_UPDATE(bits, store, __atomic_exchange_n)                               \
  SIM_HOST_UPDATE(bits, exchange, __atomic_exchange_n)                            \
  SIM_HOST_UPDATE(bits, fetch_add, __atomic_fetch_add)                            \
  SIM_HOST_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                            \
  SIM_HOST_UPDATE(bits, fetch_and, __atomic_fetch_and)                            \
  SIM_HOST_UPDATE(bits, fetch_or, __atomic_fetch_or)                              \
  SIM_HOST_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                            \
  SIM_HOST_EXCHANGE(bits, strong)                                                 \
  SIM_HOST_EXCHANGE(bits, weak)
// NOLINTBEGIN(readability-non-const-parameter)
SIM_HOST_ATOMICS(8)
SIM_HOST_ATOMICS(16)
SIM_HOST_ATOMICS(32)
SIM_HOST_ATOMICS(64)
// NOLINTEND(readability-non-const-parameter)
void __tsan_atomic_thread_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence() {}

void __ubsan_handle_type_mismatch_v1(const sim::AlignmentCheck* check, sim::Address address) {
  using namespace sim;
  if (current == nullptr || current->stack.contains(address)) return;
  const RawAccess raw{address, 1,
                      check->use == AlignmentCheck::store ? Access::Write : Access::Read};
  check_address(raw);  // a wild pointer is misaligned only by the way
  fail_thread(explain_misaligned(raw, std::size_t{1} << check->log_alignment),
              cudaErrorMisalignedAddress);
}

void __ubsan_handle_out_of_bounds(const sim::TwoTypeCheck* check, std::uint64_t index) {
  using namespace sim;
  if (current == nullptr) return;
  const std::string type = &check->left->name;  // such as 'float [16][17]'
  const long extent = std::strtol(type.c_str() + type.find('[') + 1, nullptr, 10);
  fail_thread(
      explain_bad_index(array_at(check->location), integer_value(*check->right, index), extent),
      cudaErrorIllegalAddress);
}

void __ubsan_handle_shift_out_of_bounds(const sim::TwoTypeCheck* check, std::uint64_t /*value*/,
                                        std::uint64_t distance) {
  using namespace sim;
  if (current == nullptr || !first_time(Kind::Unsupported, site_at(SIM_CALLER))) return;
  report({Kind::Unsupported,
          fmt::format("a {}-bit value is shifted by {}", bits_of(*check->left),
                      integer_value(*check->right, distance)),
          "C++ leaves this undefined. A GPU shifts all the bits out and a CPU does not, so the "
          "results may differ. Handle that shift count as a special case.",
          {{site_at(SIM_CALLER), device.launch.describe(*current) + " shifts it"}},
          Severity::Warning});
}

void __ubsan_handle_float_cast_overflow(const sim::TwoTypeCheck* check, std::uint64_t bits) {
  using namespace sim;
  using gpulab_sim::from_bits;
  if (current == nullptr || !first_time(Kind::FloatCast, site_at(SIM_CALLER))) return;
  const double value = check->left->info == 32 ? from_bits<float>(bits) : from_bits<double>(bits);
  report(
      {Kind::FloatCast,
       fmt::format("{:g} is converted to {}, which cannot hold it", value, &check->right->name),
       "C++ leaves this undefined. A GPU clamps the value to 32 or 64 bits, so that a negative one "
       "becomes an unsigned 0. The simulator may give another result. Clamp it yourself first, or "
       "convert it to a type that can hold it.",
       {{site_at(SIM_CALLER), device.launch.describe(*current) + " converts it"}},
       Severity::Warning});
}

// Called only where the processor does not raise this signal itself.
void __ubsan_handle_divrem_overflow() { std::raise(SIGFPE); }

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
