// Puts a race into words.
#include <fmt/core.h>

#include "observers/races.hpp"

#include "device.hpp"

namespace sim {
namespace {

const char* verb(Access access) {
  return is_read(access)            ? "reads it"
         : access == Access::Atomic ? "updates it atomically"
                                    : "writes it";
}

std::string describe_operation(const Operation& operation) {
  if (operation.in_graph) return operation.name + " in a graph";
  return operation.stream == 0 ? operation.name + " in the default stream"
                               : fmt::format("{} in stream {}", operation.name, operation.stream);
}

const char* verb(const Allocation& allocation, SiteId site, Access access) {
  if (site == allocation.freed_at) return "frees it";
  return allocation.stream_ordered && site == allocation.label.site ? "allocates it" : verb(access);
}

std::string advice_across_streams(const CheckedAccess& checked, const Operation& other) {
  const bool on_host = device.timeline.running() == nullptr;
  if (other.in_graph && !on_host && device.timeline.running()->in_graph) {
    return "Nodes with no path of edges between them run in any order. Add a dependency, or in a "
           "capture, make one stream wait for the other with cudaEventRecord and "
           "cudaStreamWaitEvent. Launch graphs that share data in one stream.";
  }
  if (checked.site == checked.allocation.freed_at) {
    return on_host ? "cudaFree does not wait if the memory came from cudaMallocAsync. Call "
                     "cudaFreeAsync in the stream that used it last, or wait for that stream first."
                   : "cudaFreeAsync waits only for its own stream. Free the memory in the stream "
                     "that used it last, or make this one wait with cudaEventRecord and "
                     "cudaStreamWaitEvent.";
  }
  if (other.name == "cudaMallocAsync") {
    return "The memory exists only once its stream has reached cudaMallocAsync. Allocate it in the "
           "stream that uses it, or make that one wait with cudaEventRecord and "
           "cudaStreamWaitEvent.";
  }
  if (on_host) {
    return "Launches and asynchronous copies return before their work is done. Call "
           "cudaDeviceSynchronize() or cudaStreamSynchronize() before the host goes on.";
  }
  if (other.name.starts_with("cudaMem") && !other.name.ends_with("Async")) {
    return fmt::format(
        "{0} can return before the device has all of the data, and a non-blocking stream does not "
        "wait for it. Call cudaDeviceSynchronize() after it, or use {0}Async in the same stream.",
        other.name);
  }
  return "Different streams run in any order. Use one stream for both, or make one "
         "wait for the other with cudaEventRecord and cudaStreamWaitEvent. A function that uses "
         "streams must wait for them before it returns.";
}

void explain_across_streams(Finding& finding, const CheckedAccess& checked, Access access,
                            Record earlier) {
  const Allocation& allocation = checked.allocation;
  const Operation& other = *device.timeline.unordered_at(earlier.tick());
  const Operation* own = device.timeline.running();
  const std::string actor = own != nullptr ? describe_operation(*own) : "the host";
  finding.places = {
      {checked.site, fmt::format("{} {}", actor, verb(allocation, checked.site, access))},
      {earlier.site(), fmt::format("{} {}", describe_operation(other),
                                   verb(allocation, earlier.site(), earlier.access()))}};
  if (own != nullptr && own->site != checked.site)
    finding.places.push_back({own->site, own->name + " is launched here"});
  if (other.site != earlier.site())
    finding.places.push_back({other.site, other.name + " is launched here"});
  finding.advice = advice_across_streams(checked, other);
}

bool is_volatile(Access access) {
  return access == Access::VolatileRead || access == Access::VolatileWrite;
}

bool has_waited_for_flag(const Thread& thread) {
  return thread.used_flag ||
         (thread.optional_extras && thread.optional_extras->order.observed != Record());
}

/// For threads that use cuda::atomic, scopes or cuda::barrier. Null if those are not to blame.
const char* advice_on_orders(Access access, Record earlier, bool same_block) {
  const BlockOrder& order = current->block->order;
  if (is_atomic(access) && is_atomic(earlier.access())) {
    return "An atomic is atomic only among the threads of its scope, and one of these scopes "
           "leaves out the other thread. Use cuda::thread_scope_device, or no `_block` in the "
           "name.";
  }
  if (is_atomic(access) || is_atomic(earlier.access())) return nullptr;
  if (same_block && !order.phases.empty()) {
    return "The barrier does not order these two. One thread must arrive after its access, and the "
           "other must wait for that phase before its own. A pipeline's stage is written after "
           "producer_acquire(), and read before consumer_release(). A tile's sync() covers only "
           "that tile.";
  }
  const bool has_waited = has_waited_for_flag(*current);
  if (!same_block && !has_waited && device.launch.shape.cooperative)
    return "Nothing orders the two blocks. A grid.sync() between these accesses would.";
  if (order.states_orders && (!same_block || has_waited)) {
    return "A relaxed atomic orders no other memory. Set the flag, or unlock, with "
           "cuda::memory_order_release, and read it, or lock, with cuda::memory_order_acquire. The "
           "scope of both, and of any fence, must hold both threads. With no flag, use a barrier.";
  }
  return nullptr;
}

const char* advice_within_launch(const CheckedAccess& checked, Access access, Record earlier,
                                 bool same_block) {
  const History& history = checked.allocation.history;
  const std::size_t cell = checked.offset >> history.shift;
  const auto latest_line = [&](const ShadowCells& shadow) {
    return shadow.latest ? source_line(shadow.latest[cell].site()) : SourceLine();
  };
  const bool updates = is_read(access) && !is_read(earlier.access()) &&
                       source_line(checked.site) == source_line(earlier.site()) &&
                       latest_line(history.reads) == source_line(checked.site) &&
                       history.reads.latest[cell].thread() == earlier.thread();
  const bool same_warp = same_block && (earlier.thread() ^ current->id) < warp_size;
  const BlockOrder& order = current->block->order;
  if (same_block && order.ordered_before[checked.is_shared() ? 1 : 0] <= earlier.tick() &&
      earlier.tick() < order.barrier) {
    return checked.is_shared() ? "The barrier between them lacks CLK_LOCAL_MEM_FENCE."
                               : "The barrier between them lacks CLK_GLOBAL_MEM_FENCE.";
  }
  if (checked.is_shared() && is_in_cub(checked.site) && is_in_cub(earlier.site())) {
    return "Some threads are still in one call of CUB when others start the next. Call "
           "__syncthreads() before its TempStorage is used again.";
  }
  if (has_waited_for_flag(*current) && !is_atomic(access) && !is_atomic(earlier.access())) {
    return "A lock or flag orders other memory only with fences. Call __threadfence() just after "
           "taking a lock and just before releasing it, or before setting a flag. With no lock or "
           "flag, use an atomic or a __syncthreads().";
  }
  if (same_warp && checked.is_shared() && history.bytes > checked.size &&
      (is_volatile(access) || is_volatile(earlier.access()))) {
    return "This looks like the old `volatile` warp reduction, which needs the lanes of a warp to "
           "run in lockstep. Since Volta (2017) they need not. Use __shfl_down_sync, or in each "
           "step read, call __syncwarp(), write, and call __syncwarp() again.";
  }
  if (updates) {
    return "Both threads read, change and write it back, so one update can be lost. An atomic "
           "such as atomicAdd does all three in one step.";
  }
  if (!is_read(access) && !is_read(earlier.access()) && access != Access::Atomic &&
      earlier.access() != Access::Atomic && checked.site == earlier.site()) {
    return "Two threads store different values there, and either may come last. Check that each "
           "thread computes an index of its own.";
  }
  if (!same_block) {
    return "Blocks run in any order, and no barrier spans them. Write to a separate array, use a "
           "second launch, or publish the data with __threadfence() and an atomic flag.";
  }
  if (same_warp) {
    return "Nothing orders the two, not even within a warp. A __syncthreads() between them would, "
           "or __syncwarp() if only this warp is involved.";
  }
  return "Nothing orders the two. A __syncthreads() between them would.";
}

void explain_within_launch(Finding& finding, const CheckedAccess& checked, Access access,
                           Record earlier) {
  const std::uint64_t block = block_at(earlier.tick());
  finding.places = {
      {earlier.site(), fmt::format("{} {}", device.launch.describe(block, earlier.thread()),
                                   verb(earlier.access()))},
      {checked.site, fmt::format("{} {}", device.launch.describe(*current), verb(access))}};
  finding.advice = advice_within_launch(checked, access, earlier, block == current->block->number);
  if (checked.is_shared())
    finding.missing_barrier =
        1 + (current->block->last_barrier != 0 ? site_at(current->block->last_barrier) : no_site);
  if (const char* advice = advice_on_orders(access, earlier, block == current->block->number)) {
    finding.advice = advice;
    // Too narrow a scope shows on the flag and on the data, and is one fault.
    if (!device.launch.order.narrow_scopes.empty()) finding.missing_barrier = UINT64_MAX;
  }
  if (access == Access::Atomic && is_read(earlier.access()))
    finding.excused_by_peek = earlier.site();
  if (earlier.access() == Access::Atomic && is_read(access)) finding.excused_by_peek = checked.site;
}

}  // namespace

[[gnu::noinline]] void report_race(const CheckedAccess& checked, Access access, Record earlier) {
  if (!first_time(Kind::Race, checked.site, earlier.site())) return;
  const Allocation& allocation = checked.allocation;
  const std::size_t element = current != nullptr && checked.size <= 16 ? checked.size : 4;
  Finding finding{Kind::Race,
                  fmt::format("race on {}, {}", allocation.describe(),
                              allocation.describe_element(checked.offset, element)),
                  {},
                  {}};
  finding.allocation = allocation.serial;
  if (current != nullptr && earlier.tick() >= device.launch.first_tick) {
    explain_within_launch(finding, checked, access, earlier);
  } else {
    explain_across_streams(finding, checked, access, earlier);
    if (device.timeline.running() == nullptr && is_read(access) &&
        earlier.access() == Access::Atomic) {
      hold_host_peek(checked.address(), std::move(finding));
      return;
    }
  }
  report(std::move(finding));
}

}  // namespace sim
