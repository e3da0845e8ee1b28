#include "execution/fibers.hpp"

#include <sys/mman.h>

// The layer under boost::context::fiber, which would throw through a kernel to abandon it.
#include <boost/context/detail/fcontext.hpp>

#include "device.hpp"

namespace sim {
namespace {

namespace context = boost::context::detail;

constexpr std::size_t stack_bytes = 576 * kib;  // 512 KiB, and room for the runtime
constexpr std::size_t guard_bytes = 64 * kib;
// A guard takes two of the 65,530 mappings that Linux allows, and a large card holds more threads.
constexpr std::size_t most_guards = 24'000;

context::transfer_t save_context(context::transfer_t from) {
  *static_cast<void**>(from.data) = from.fctx;
  return from;
}

}  // namespace

Range StackPool::take() {
  if (!spare_.empty()) {
    const Range stack = spare_.back();
    spare_.pop_back();
    return stack;
  }
  void* memory = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  static std::atomic<std::size_t> stacks = 0;
  if (memory == MAP_FAILED ||
      (++stacks <= most_guards && mprotect(memory, guard_bytes, PROT_NONE) != 0)) {
    stop_for_lack_of_memory();
  }
  // Staggered tops keep the stacks from competing for the same sets of the CPU's cache.
  const std::size_t stagger = all_.size() * 7 % 512 * 64;
  const RuntimeLock lock(device.worker_mutex);
  return all_.emplace_back(Range{address_of(memory) + guard_bytes, stack_bytes - stagger});
}

bool StackPool::contains(Address address) const {
  const RuntimeLock lock(device.worker_mutex);
  return std::ranges::any_of(all_, [address](Range stack) { return stack.contains(address); });
}

bool is_stack_guard(Range stack, Address address) {
  return Range{stack.first - guard_bytes, guard_bytes}.contains(address);
}

void start_context(void** from, Range stack) {
  const auto start = [](context::transfer_t previous) {
    save_context(previous);
    run_threads();
  };
  context::jump_fcontext(
      context::make_fcontext(pointer_to(stack.first + stack.size), stack.size, start), from);
}

// Unlike jump_fcontext(), this ends in a return, so the processor goes on predicting returns well.
void switch_context(void** from, void* to) { context::ontop_fcontext(to, from, save_context); }

}  // namespace sim
