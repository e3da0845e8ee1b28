// What a test harness may ask of the simulator, beyond the CUDA runtime calls.
#pragma once

#include <cstddef>

namespace gpulab_sim {

/// Makes findings call the allocation that holds `pointer` by `name`, and count its elements
/// from `pointer` in steps of `element_size` bytes.
void name_allocation(const void* pointer, const char* name, std::size_t element_size);

/// Makes the `bytes` before `pointer` in its allocation out of bounds for kernels. It is for
/// arrays that start inside an allocation on purpose, to be unaligned.
void forbid_before(const void* pointer, std::size_t bytes);

/// Makes a range count as never written, keeping its contents. It is for poisoned outputs.
void mark_unwritten(const void* pointer, std::size_t bytes);

/// Until end_section(), a launch of more than 8 * `blocks` blocks runs only that many at the start
/// of its grid, and as many at the end. With 0, launches are only checked for their shape.
void run_only_ends(unsigned blocks);

/// Until end_section(), allocations fail once they need more than `bytes` in all.
void limit_free_memory(std::size_t bytes);

/// From now on the card has only so many.
void limit_multiprocessors(int count);

/// Starts counting. Sections do not nest. From now on kernels keep to one core even without checks,
/// so that a verdict is the same on every machine.
void begin_section();

/// Stops counting and writes a "section" event with the totals (see docs/simulator.md).
void end_section(const char* name, std::size_t elements);

/// One of the totals of the current or last section, by its name in the event.
unsigned long long section_total(const char* counter);

/// How many bytes of a device range kernels or library calls have read since begin_section().
std::size_t bytes_read_on_device(const void* pointer, std::size_t bytes);

/// How many bytes of a device range kernels or library calls have written since begin_section().
/// Copies and memsets do not count.
std::size_t bytes_written_on_device(const void* pointer, std::size_t bytes);

/// Until end_section(), counts in `host_accesses` each load and store that simulated source
/// makes to this range of ordinary host memory. Pinned and managed memory always count.
void watch_host_range(const void* pointer, std::size_t bytes);

/// For a benchmark, from now on: no checks for races or unset reads, as with `run --fast`.
void skip_checks();

/// Lets long launches and products be cut short until the next call, if they would take more than
/// `steps` in all. They are still estimated, but their results are wrong. 0 runs all in full.
void limit_steps(unsigned long long steps);
bool has_cut_work_short();

/// The host's time on the estimated timeline.
double estimated_seconds();

/// How many findings of severity "error" there have been.
int error_count();

}  // namespace gpulab_sim
