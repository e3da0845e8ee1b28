#include "memory/shared_memory.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "execution/lanes.hpp"
#include "hooks/virtual_tables.hpp"

#include "device.hpp"

namespace sim {
namespace {

SharedClaim* find_claim(Block& block, const Allocation& allocation) {
  const auto claim = std::ranges::find(block.claims, &allocation, &SharedClaim::allocation);
  return claim == block.claims.end() ? nullptr : &*claim;
}

void put_aside(Allocation& allocation) {
  SharedClaim& claim = *find_claim(*allocation.holder, allocation);
  const char* data = pointer_to(allocation.base);
  claim.data.assign(data, data + allocation.end);
  claim.written = std::exchange(allocation.written, ByteSet(allocation.capacity));
  claim.history = std::exchange(allocation.history, History());
  allocation.history.bytes = allocation.capacity;
}

void charge_static_shared(Block& block, const Allocation& allocation) {
  block.static_shared_bytes += allocation.capacity;
  const std::size_t fixed = block.static_shared_bytes;
  const std::size_t total = fixed + device.launch.shape.shared_bytes;
  if (fixed > device.launch.static_shared_bytes) device.launch.static_shared_bytes = fixed;
  const bool raised = device.launch.shared_limit_is_set;
  const std::size_t limit =
      raised ? device.card.raised_shared_limit : device.card.default_shared_limit;
  if (fixed <= device.card.default_shared_limit && total <= limit) return;
  fail_thread(
      {Kind::InvalidLaunch,
       fmt::format("a block of `{}` needs at least {} bytes of shared memory, and the limit is {}",
                   device.launch.name(), total,
                   total > limit ? limit : device.card.default_shared_limit),
       "Use smaller tiles. More than 48 KiB must be dynamic shared memory, and asked for "
       "with cudaFuncSetAttribute.",
       {{device.launch.site, "the launch"},
        {allocation.label.site, fmt::format("{} goes over the limit", allocation.describe())}}},
      cudaErrorInvalidValue);
}

Allocation& create_variable(Space space, Origin origin, const char* name, Layout layout,
                            std::size_t bytes, SiteId site) {
  Allocation* allocation = device.arena.allocate(space, origin, bytes, {name, site});
  if (allocation == nullptr) stop_for_lack_of_memory();
  allocation->layout = layout;
  return *allocation;
}

/// At file scope, a variable gets one address for good.
Worker& declaring_worker() {
  if (current != nullptr) return *current->worker;
  device.needs_one_worker = true;
  return device.workers.front();
}

}  // namespace

void claim_shared(Allocation& allocation, Block& block) {
  if (allocation.holder == &block) return;
  SharedClaim* claim = find_claim(block, allocation);
  if (claim == nullptr && allocation.origin == Origin::Variable)
    charge_static_shared(block, allocation);
  if (allocation.holder != nullptr) put_aside(allocation);
  allocation.holder = &block;
  if (claim != nullptr) {
    std::ranges::copy(claim->data, pointer_to(allocation.base));
    allocation.written = std::move(claim->written);
    allocation.history = std::move(claim->history);
    return;
  }
  if (allocation.origin == Origin::DynamicShared) {
    allocation.end = static_cast<Offset>(device.launch.shape.shared_bytes);
  }
  std::memset(pointer_to(allocation.base), 0, allocation.end);
  allocation.written.erase(0, allocation.end);
  allocation.history.settled = block.slice_start;
  block.claims.emplace_back().allocation = &allocation;
}

void release_shared(Block& block) {
  for (const SharedClaim& claim : block.claims) {
    if (claim.allocation->holder == &block) claim.allocation->holder = nullptr;
  }
  block.claims.clear();
}

}  // namespace sim

namespace gpulab_sim::abi {

void* shared_variable(void** cache, const char* name, Layout layout,
                      std::size_t alignment) noexcept {
  using namespace sim;
  using Addresses = std::array<Address, most_workers>;
  const std::atomic_ref<void*> table(*cache);
  if (table.load(std::memory_order_acquire) == nullptr) {
    const RuntimeLock lock(device.worker_mutex);
    if (table == nullptr) table = static_cast<Addresses*>(allocate_zeroed(sizeof(Addresses)));
  }
  Address& address =
      (*static_cast<Addresses*>(table.load(std::memory_order_acquire)))[declaring_worker().index];
  if (address == 0) {
    Allocation& allocation = create_variable(Space::Shared, Origin::Variable, name, layout,
                                             layout.bytes, site_at(SIM_DEVICE_CALLER));
    allocation.declared_alignment = alignment;
    address = allocation.base;
  }
  return pointer_to(address);
}

void* dynamic_shared_variable(const char* name, Layout layout, std::size_t alignment) noexcept {
  using namespace sim;
  Worker& worker = declaring_worker();
  if (worker.dynamic_shared == nullptr) {
    worker.dynamic_shared = &create_variable(Space::Shared, Origin::DynamicShared, name, layout,
                                             device.card.raised_shared_limit, no_site);
  }
  Allocation& allocation = *worker.dynamic_shared;
  if (std::exchange(worker.dynamic_shared_name, name) != name) allocation.label.name = name;
  allocation.declared_alignment = std::max(allocation.declared_alignment, alignment);
  // Programs often declare it as bytes and cast, and then an access says more than the type.
  allocation.layout = layout.element_bytes == 1 ? Layout{} : layout;
  return pointer_to(allocation.base);
}

bool use_one_worker() noexcept { return sim::device.needs_one_worker = true; }

void* device_variable(Space space, const char* name, Layout layout, const void* initial) noexcept {
  using namespace sim;
  const SiteId site = site_at(SIM_DEVICE_CALLER);
  if (space == Space::Constant &&
      (device.constant_bytes += layout.bytes) > device.card.constant_capacity) {
    report({Kind::InvalidLaunch,
            fmt::format("`{}` brings constant memory to {} bytes, and the limit is {}", name,
                        device.constant_bytes, device.card.constant_capacity),
            "nvcc refuses this file. Keep large tables in global memory.",
            {{site, "declared here"}}});
  }
  Allocation& allocation =
      create_variable(space, Origin::Variable, name, layout, layout.bytes, site);
  device.arena.open(allocation);
  std::memcpy(pointer_to(allocation.base), initial, layout.bytes);
  allocation.written.insert(0, layout.bytes);
  note_device_objects({address_of(initial), layout.bytes});
  if (current == nullptr) allocation.initial_value = initial;
  if (current == nullptr) device.arena.close_all();
  return pointer_to(allocation.base);
}

bool lies_in(Space space, const void* pointer) noexcept {
  const sim::Allocation* found = sim::device.arena.find(sim::address_of(pointer));
  return found != nullptr && (found->host_may_touch() ? Space::Global : found->space) == space;
}

bool is_local(const void* pointer) noexcept {
  return sim::current != nullptr && sim::current->stack.contains(sim::address_of(pointer));
}

void add_symbol(const void* name, const void* copy) noexcept { sim::device.symbols[name] = copy; }

void expect_static_binding() noexcept {
  if (sim::current != nullptr) sim::current->binding_static = true;
}

}  // namespace gpulab_sim::abi
