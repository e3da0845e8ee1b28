// All that differs between the simulator, a real GPU and the other runtimes. The
// rest of the harness is built once.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "gpulab/harness/array.hpp"
#include "gpulab/harness/run.hpp"
#include "record.hpp"

namespace harness {

/// Calls the task, and turns what it throws into a failure. A Failure that is thrown stays as it
/// is.
std::optional<Failure> call_and_catch(Call task);

/// The pass that a word of a case's suite stands for. Unless a runtime defines this, it is the
/// word.
std::string pass_of_mark(const std::string& mark);

/// Whether a pass runs the cases that have no suite. Unless a runtime defines this, all do.
bool takes_unmarked_cases(const std::string& pass);

// For CUDA, cuda_calls.cpp. host_arrays.cpp has the arrays' part for host memory.

/// Gives up if there is no device to run on.
void require_device();

void allocate_and_upload(Array::State& array);
void download(Array::State& array);
void release(Array::State& array);

/// Calls the task and waits for the device. The result is what went wrong, if anything did.
std::optional<Failure> call_and_wait(Call task);

// For CUDA, on_simulator.cpp or on_gpu.cpp. Only CUDA needs announce(), fetch() and
// run_only_ends().

/// The width of the poisoned zone on each side of an array.
std::size_t guard_bytes(Where where);

/// Tells the device about a new array.
void announce(const Array::State& array);

/// Copies from a device array, which need not have been set. Returns CUDA's error code.
int fetch(void* host, const void* device, std::size_t bytes);

/// For the rest of this run(), the simulator runs only so many blocks at each end of a large grid.
void run_only_ends(unsigned blocks);

void begin_counting();
void end_counting(const std::string& section, std::size_t elements);

/// Says so if what was just counted is not the work of kernels.
std::optional<Failure> find_host_work(const RunOptions& options);

}  // namespace harness
