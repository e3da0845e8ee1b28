// Atomic functions. While anything is observed one thread runs at a time, and each is a plain read
// and write.
#include <cfloat>
#include <cmath>
#include <cstring>

#include "api/calls.hpp"
#include "execution/lanes.hpp"
#include "execution/loops.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/numbers.hpp"
#include "hooks/device_access.hpp"
#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::AtomicOp;

struct Update {
  AtomicOp op;
  Number type;
  std::uint64_t operand;
  std::uint64_t expected;
  bool in_shared;
  gpulab_sim::abi::Ordering ordering;

  [[nodiscard]] std::size_t size() const {
    if (type == Number::UInt8) return 1;
    const bool wide = type == Number::Int64 || type == Number::UInt64 || type == Number::Double;
    return type >= Number::UInt16 && type <= Number::BFloat16 ? 2 : wide ? 8 : 4;
  }

  [[nodiscard]] bool is_less(std::uint64_t a, std::uint64_t b) const {
    using gpulab_sim::from_bits;
    if (type == Number::Int32) return from_bits<std::int32_t>(a) < from_bits<std::int32_t>(b);
    return type == Number::Int64 ? from_bits<std::int64_t>(a) < from_bits<std::int64_t>(b) : a < b;
  }

  [[nodiscard]] std::uint64_t sum(std::uint64_t old) const {
    using gpulab_sim::from_bits, gpulab_sim::to_bits;
    // In global memory, a GPU takes a subnormal float for zero.
    const auto flush = [&](float x) {
      return !in_shared && std::fabs(x) < FLT_MIN ? std::copysign(0.0F, x) : x;
    };
    if (type == Number::Float)
      return to_bits(flush(flush(from_bits<float>(old)) + flush(from_bits<float>(operand))));
    if (type == Number::Double) return to_bits(from_bits<double>(old) + from_bits<double>(operand));
    return type >= Number::Half ? gpulab_sim::abi::add_halves(type, old, operand) : old + operand;
  }

  [[nodiscard]] std::uint64_t applied_to(std::uint64_t old) const {
    switch (op) {
      case AtomicOp::Add:
        return sum(old);
      case AtomicOp::Sub:
        return old - operand;
      case AtomicOp::Inc:
        return old >= operand ? 0 : old + 1;
      case AtomicOp::Dec:
        return old == 0 || old > operand ? operand : old - 1;
      case AtomicOp::Min:
        return is_less(operand, old) ? operand : old;
      case AtomicOp::Max:
        return is_less(old, operand) ? operand : old;
      case AtomicOp::And:
        return old & operand;
      case AtomicOp::Or:
        return old | operand;
      case AtomicOp::Xor:
        return old ^ operand;
      case AtomicOp::Load:
        return old;
      case AtomicOp::Store:
      case AtomicOp::Exchange:
        return operand;
      case AtomicOp::CompareExchange:
        return old == expected ? operand : old;
    }
    return old;
  }

  /// Counting depends on the exact old value. The others stay right after a stale look at it.
  [[nodiscard]] bool counts() const { return op <= AtomicOp::Dec; }
  [[nodiscard]] bool states_order() const { return ordering.order != Order::Unstated; }

  /// What it counts as.
  [[nodiscard]] Access access() const {
    if (op == AtomicOp::Load) return Access::VolatileRead;
    return op == AtomicOp::Store ? Access::VolatileWrite : Access::Atomic;
  }
};

std::uint64_t load_bits(Address address, std::size_t size) {
  if (size == 1) return *pointer_to<std::uint8_t>(address);
  if (size == 4) return *pointer_to<std::uint32_t>(address);
  return size == 2 ? *pointer_to<std::uint16_t>(address) : *pointer_to<std::uint64_t>(address);
}

CheckedAccess check_atomic(const RawAccess& raw, SiteId site) {
  Allocation* allocation = check_address(raw);
  if (allocation == nullptr) {
    fail_thread({Kind::OutOfBounds,
                 "an atomic is applied to a local variable",
                 "Atomics work only on global and shared memory.",
                 {{site, device.launch.describe(*current) + " updates it"}}},
                cudaErrorIllegalAddress);
  }
  if ((raw.address & (raw.size - 1)) != 0) {
    fail_thread(explain_misaligned(raw, raw.size), cudaErrorMisalignedAddress);
  }
  return {*allocation, allocation->offset_of(raw.address), raw.size, site};
}

// The host runs Thrust's functors, and the __CUDA_ARCH__ side of a __host__ __device__ function.
std::uint64_t perform_on_host(Address address, const Update& update, Address caller) {
  const RuntimeLock lock(device.api_mutex);
  Allocation* allocation = device.arena.find(address);
  // cuda::atomic may share pinned or managed memory with a running kernel, and acquire its work.
  const bool beside_kernels =
      update.states_order() && allocation != nullptr && allocation->host_may_touch();
  host_access({address, update.size(), beside_kernels ? Access::VolatileRead : Access::Read},
              caller);
  const std::uint64_t old = load_bits(address, update.size());
  const std::uint64_t result = update.applied_to(old);
  if (beside_kernels && update.op != AtomicOp::Store && acquires(update.ordering.order) &&
      allocation->history.last_write >= device.timeline.settled())
    device.timeline.host_waits_for_all();
  if (update.op == AtomicOp::Load) return old;
  if (beside_kernels) {
    allocation->written.insert(allocation->offset_of(address), update.size());
  } else {
    host_access({address, update.size(), Access::Write}, caller);
  }
  std::memcpy(pointer_to(address), &result, update.size());
  return old;
}

template <class Word>
std::uint64_t perform_among_workers(Address address, const Update& update) {
  const std::atomic_ref<Word> word(*pointer_to<Word>(address));
  Word old = word;
  while (!word.compare_exchange_weak(old, update.applied_to(old))) continue;
  return old;
}

/// `polls` says that the thread has seen this value here before, and has left it as it was.
void observe_update(const CheckedAccess& checked, const Update& update, std::uint64_t old,
                    bool polls) {
  Thread& thread = *current;
  const Address address = checked.address();
  const bool fails = update.op == AtomicOp::CompareExchange && old != update.expected;
  const Order order = fails ? update.ordering.on_failure : update.ordering.order;
  const bool whole_device = update.ordering.scope == Scope::Device;
  const bool is_release = releases(order) && !fails && !polls && update.op != AtomicOp::Load;
  const bool changes = update.op == AtomicOp::Store || update.applied_to(old) != old;
  thread.block->order.states_orders |= update.states_order();

  const bool fenced = !is_release && changes && release(thread, address, checked.is_shared());
  if (update.op != AtomicOp::Store)
    acquire(thread, address, checked.is_shared(), order, whole_device);
  if (update.op == AtomicOp::Load) {
    observe_scope(checked, Access::AtomicRead, update.ordering.scope);
    return observe_atomic_read(checked);
  }
  observe_scope(checked, Access::Atomic, update.ordering.scope);
  observe_atomic(checked, !update.counts(), fenced || is_release);
  if (is_release) release_all(thread, address, checked.is_shared(), whole_device);
}

std::uint64_t perform_atomic(Address address, const Update& update, Address caller) {
  const SiteId site = site_at(caller);
  const Observers& observers = device.launch.observers;
  Thread& thread = *current;
  settle_stores(*current);
  const RawAccess raw{address, update.size(), update.access()};
  if (update.states_order() && thread.stack.contains(address)) {  // libcu++ allows it
    const std::uint64_t old = load_bits(address, raw.size);
    const std::uint64_t result = update.applied_to(old);
    std::memcpy(pointer_to(address), &result, raw.size);
    return old;
  }
  const CheckedAccess checked = check_atomic(raw, site);

  if (observers.checks && update.op != AtomicOp::Exchange && update.op != AtomicOp::Store)
    check_is_set(checked, checked.size);
  std::uint64_t old = load_bits(address, checked.size);
  const bool may_be_poll =
      update.op != AtomicOp::Store && (thread.in_waiting_loop() || update.op >= AtomicOp::Exchange);
  const bool gave_way = may_be_poll && update.applied_to(old) == old &&
                        give_way_if_polling(address, checked.size, caller);
  if (gave_way) {
    check_address(raw);
    old = load_bits(address, checked.size);
  }
  if (thread.taint.site != no_site)
    check_tainted_value(thread.taint, update.operand, checked.size, site);
  if (!observers.any && checked.is_shared() && checked.size == 4) {  // no other worker can see it
    const auto word = static_cast<std::uint32_t>(
        update.op == AtomicOp::Add ? update.sum(old) : update.applied_to(old));
    *pointer_to<std::uint32_t>(address) = word;
    if (word != old) ++thread.worker->progress;
    return old;
  }
  if (!observers.any) {
    old = checked.size == 1   ? perform_among_workers<std::uint8_t>(address, update)
          : checked.size == 2 ? perform_among_workers<std::uint16_t>(address, update)
          : checked.size == 4 ? perform_among_workers<std::uint32_t>(address, update)
                              : perform_among_workers<std::uint64_t>(address, update);
  }
  const std::uint64_t result = update.applied_to(old);
  if (result != old) ++thread.worker->progress;
  if (!observers.any) return old;

  if (observers.checks) {
    thread.used_flag |= update.op >= AtomicOp::Exchange || (may_be_poll && result == old);
    observe_update(checked, update, old, gave_way && result == old);
  }
  if (device.section.active && !checked.is_shared()) {
    for (const bool write : {false, true}) {
      if (update.op != (write ? AtomicOp::Load : AtomicOp::Store))
        note_device_use(checked.allocation, checked.offset, checked.size, write);
    }
  }
  if (update.op != AtomicOp::Load) checked.mark_written();
  Request& request = thread.worker->requests.find(checked, raw.access, 0);
  request.has_floats = update.type >= Number::Float && update.type != Number::UInt16;
  RequestQueue::join(request, thread, address);
  std::memcpy(pointer_to(address), &result, checked.size);
  return old;
}

}  // namespace
}  // namespace sim

std::uint64_t gpulab_sim::abi::atomic(void* address, AtomicOp op, Number type,
                                      std::uint64_t operand, std::uint64_t expected,
                                      Ordering ordering) noexcept {
  using namespace sim;
  const Allocation* allocation = device.arena.find(address_of(address));
  const Update update{
      op,      type, operand, expected, allocation != nullptr && allocation->space == Space::Shared,
      ordering};
  return current == nullptr ? perform_on_host(address_of(address), update, SIM_CALLER)
                            : perform_atomic(address_of(address), update, SIM_DEVICE_CALLER);
}
