// The simulator sees every access, so device arrays are exact and the host's share is known.
#include <cuda_runtime.h>

#include <algorithm>
#include <cstring>
#include <gpulab_sim/inspect.hpp>

#include "array_state.hpp"
#include "device.hpp"
#include "host_work.hpp"

namespace harness {

// Enough to reach the last elements where 65,535 blocks of 256 threads stride over large_size.
constexpr unsigned blocks_at_ends = 80;

// Nothing watches the ends of ordinary host memory.
std::size_t guard_bytes(Where where) { return where == Where::host ? 4096 : 0; }

void announce(const Array::State& array) {
  if (array.options.where == Where::host) return;
  gpulab_sim::name_allocation(array.data(), array.name.c_str(), array.type.size);
  if (array.front_guard > 0) gpulab_sim::forbid_before(array.data(), array.front_guard);
  if (array.on_device() && array.role == Role::output) {
    gpulab_sim::mark_unwritten(array.data(), array.bytes());
  }
}

// Copying unset bytes straight to the host is a finding, and the student would be blamed for a
// copy that is ours. A copy to managed memory stays on the device.
int fetch(void* host, const void* device, std::size_t bytes) {
  constexpr std::size_t chunk_bytes = 1 << 20;
  void* staging = nullptr;
  cudaError_t code = cudaMallocManaged(&staging, std::min(bytes, chunk_bytes));
  for (std::size_t done = 0; done < bytes && code == cudaSuccess; done += chunk_bytes) {
    const std::size_t chunk = std::min(bytes - done, chunk_bytes);
    code = cudaMemcpy(staging, static_cast<const char*>(device) + done, chunk, cudaMemcpyDefault);
    std::memcpy(static_cast<char*>(host) + done, staging, chunk);
  }
  cudaFree(staging);
  return code;
}

void run_only_ends(unsigned blocks) { gpulab_sim::run_only_ends(blocks); }

void limit_free_memory(std::size_t bytes) { gpulab_sim::limit_free_memory(bytes); }

void limit_multiprocessors(int count) { gpulab_sim::limit_multiprocessors(count); }

void begin_counting() {
  if (current_case().ends_only) run_only_ends(blocks_at_ends);
  gpulab_sim::begin_section();
  for (const Array::State* array : current_case().arrays) {
    if (array->options.where == Where::host) {
      gpulab_sim::watch_host_range(array->data(), array->bytes());
    }
  }
}

void end_counting(const std::string& section, std::size_t elements) {
  gpulab_sim::end_section(section.c_str(), elements);
}

std::optional<Failure> find_host_work(const RunOptions& options) {
  return judge_host_work(
      options, {.total = [](const char* counter) -> std::size_t {
                  return gpulab_sim::section_total(counter);
                },
                .bytes_read =
                    [](const Array::State& array) {
                      return gpulab_sim::bytes_read_on_device(array.data(), array.bytes());
                    },
                .bytes_written =
                    [](const Array::State& array) {
                      return gpulab_sim::bytes_written_on_device(array.data(), array.bytes());
                    }});
}

}  // namespace harness
