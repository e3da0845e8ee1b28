// What a lab's bench.cu is written with: bench/session.hpp, on the current CUDA device.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "gpulab/bench/session.hpp"
#include "gpulab/gpulab.hpp"

namespace bench {

inline Device cuda_device() {
  if (gpulab::list_devices().empty()) throw std::runtime_error("there is no GPU to time");
  const auto gpu = gpulab::current_device();
  const auto filler = std::make_shared<gpulab::DeviceBuffer<char>>(2 * gpu.l2_cache_bytes);
  Device device = {.name = gpu.name};
  device.free_bytes = [] {
    std::size_t free = 0;
    std::size_t total = 0;
    gpulab::check(cudaMemGetInfo(&free, &total));
    return free;
  };
  device.wait = [] {
    gpulab::check_launch();
    gpulab::check(cudaDeviceSynchronize());
  };
  device.flush_cache = [filler] {
    if (filler->size() > 0) gpulab::check(cudaMemset(filler->data(), 0, filler->bytes()));
  };
  return device;
}

/// Fills an output with NaN, or -1 if it holds integers.
template <typename T>
void poison(gpulab::DeviceBuffer<T>& output) {
  gpulab::check(cudaMemset(output.data(), 0xff, output.bytes()));
}

/// The whole of bench.cu's main(): portable_main(), on the GPU.
inline int main(int argc, const char* const* argv, const std::function<void(Session&)>& run,
                const std::function<void(const std::string&)>& read_input = nullptr) {
  const auto run_on_gpu = [&](Session& session) {
    session.use_device(cuda_device());
    run(session);
  };
  return portable_main(argc, argv, run_on_gpu, read_input);
}

}  // namespace bench
