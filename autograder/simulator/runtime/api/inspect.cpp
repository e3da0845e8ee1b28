#include "gpulab_sim/inspect.hpp"

#include <stdexcept>
#include <utility>

#include "core/findings.hpp"

#include "device.hpp"

namespace sim {
namespace {

// A harness may pass the null pointer of an empty array, or an array that a task has freed.
template <class Use>
void with_allocation(const void* pointer, std::size_t bytes, Use use) {
  Allocation* allocation = device.arena.find(address_of(pointer));
  if (allocation == nullptr || allocation->freed) return;
  const Offset offset = allocation->offset_of(address_of(pointer));
  if (offset < 0 || offset + bytes > allocation->capacity) {
    throw std::out_of_range("gpulab_sim: the range is not within one allocation");
  }
  use(*allocation, offset);
}

std::size_t bytes_used(const void* pointer, std::size_t bytes, ByteSet Allocation::*set) {
  std::size_t count = 0;
  with_allocation(pointer, bytes, [&](const Allocation& allocation, Offset offset) {
    if (allocation.*set) count = (allocation.*set).count_in(offset, bytes);
  });
  return count;
}

void update_critical_path() {
  if (device.section.active)
    device.section.totals[Counter::critical_path_bytes] =
        device.timeline.longest_path() - device.section.path_at_start;
}

}  // namespace
}  // namespace sim

namespace gpulab_sim {

using namespace sim;

void name_allocation(const void* pointer, const char* name, std::size_t element_size) {
  with_allocation(pointer, 0, [&](Allocation& allocation, Offset offset) {
    allocation.label = {name, no_site};
    allocation.layout.element_bytes = element_size;
    allocation.element_zero = offset;
  });
}

void forbid_before(const void* pointer, std::size_t /*bytes*/) {
  with_allocation(pointer, 0,
                  [](Allocation& allocation, Offset offset) { allocation.first = offset; });
}

void mark_unwritten(const void* pointer, std::size_t bytes) {
  with_allocation(pointer, bytes, [&](Allocation& allocation, Offset offset) {
    allocation.written.erase(offset, bytes);
  });
}

void limit_multiprocessors(int count) { device.card.multiprocessors = count; }

void run_only_ends(unsigned blocks) { device.section.blocks_at_ends = blocks; }

void skip_checks() { device.settings.checks = false; }

void limit_steps(unsigned long long steps) {
  device.step_limit = steps == 0 ? UINT64_MAX : device.steps + steps;
}

bool has_cut_work_short() { return device.has_cut_work_short; }

double estimated_seconds() { return device.timeline.start() / 1e6; }

void limit_free_memory(std::size_t bytes) {
  const std::size_t free = device.card.global_capacity - device.arena.bytes_in_use();
  const std::size_t withheld = free - std::min(free, bytes);
  device.card.global_capacity -= withheld;
  device.section.withheld_bytes += withheld;
}

void begin_section() {
  device.needs_one_worker = true;
  for (Allocation* allocation : device.arena.live()) {
    allocation->read_in_section = {};
    allocation->written_in_section = {};
  }
  device.timeline.restart_paths();
  device.section.active = true;
  device.section.totals = {};
  device.section.other_totals.clear();
  device.section.sites.clear();
  device.section.path_at_start = device.timeline.longest_path();
}

void end_section(const char* name, std::size_t elements) {
  update_critical_path();
  device.section.active = false;
  device.section.watched.clear();
  device.section.blocks_at_ends.reset();
  device.card.global_capacity += std::exchange(device.section.withheld_bytes, 0);
  write_section_event(name, elements);
}

unsigned long long section_total(const char* counter) {
  const auto* name = std::ranges::find(counter_names, counter);
  if (name == counter_names.end())
    throw std::invalid_argument(std::string("gpulab_sim: no counter is named ") + counter);
  update_critical_path();
  return device.section.totals.values.at(name - counter_names.begin());
}

std::size_t bytes_read_on_device(const void* pointer, std::size_t bytes) {
  return bytes_used(pointer, bytes, &Allocation::read_in_section);
}

std::size_t bytes_written_on_device(const void* pointer, std::size_t bytes) {
  return bytes_used(pointer, bytes, &Allocation::written_in_section);
}

void watch_host_range(const void* pointer, std::size_t bytes) {
  device.section.watched.push_back({address_of(pointer), bytes});
}

int error_count() {
  release_host_peeks();
  return device.findings.errors;
}

}  // namespace gpulab_sim
