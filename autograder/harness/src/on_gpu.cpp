// A real GPU counts nothing and lets small overruns pass, so arrays get guard zones.
#include <cuda_runtime.h>

#include "device.hpp"

namespace harness {

// Room for what a block of 1,024 threads writes too far, at 16 bytes each.
std::size_t guard_bytes(Where) { return 16 * 1024; }

int fetch(void* host, const void* device, std::size_t bytes) {
  return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
}

void announce(const Array::State&) {}
void run_only_ends(unsigned) {}
void limit_free_memory(std::size_t) {}
void limit_multiprocessors(int) {}
void begin_counting() {}
void end_counting(const std::string&, std::size_t) {}
std::optional<Failure> find_host_work(const RunOptions&) { return std::nullopt; }

}  // namespace harness
