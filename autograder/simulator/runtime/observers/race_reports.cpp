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
  return operation.stream == 0 ? operation.name + " in the default stream"
                               : fmt::format("{} in stream {}", operation.name, operation.stream);
}

void explain_across_streams(Finding& finding, const CheckedAccess& checked, Access access,
                            Record earlier) {
  const Operation& other = *device.timeline.unordered_at(earlier.tick());
  const Operation* own = device.timeline.running();
  const std::string actor = own != nullptr ? describe_operation(*own) : "the host";
  finding.places = {
      {checked.site, fmt::format("{} {}", actor, verb(access))},
      {earlier.site(), fmt::format("{} {}", describe_operation(other), verb(earlier.access()))}};
  if (own != nullptr && own->site != checked.site)
    finding.places.push_back({own->site, own->name + " is launched here"});
  if (other.site != earlier.site())
    finding.places.push_back({other.site, other.name + " is launched here"});
  finding.advice =
      own != nullptr
          ? "Different streams run in any order. Use one stream for both, or make one "
            "wait for the other with cudaEventRecord and cudaStreamWaitEvent. A function that uses "
            "streams must wait for them before it returns."
          : "Launches and asynchronous copies return before their work is done. Call "
            "cudaDeviceSynchronize() or cudaStreamSynchronize() before the host goes on.";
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
  if ((earlier.thread() ^ current->id) < warp_size) {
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
  }
  report(std::move(finding));
}

}  // namespace sim
