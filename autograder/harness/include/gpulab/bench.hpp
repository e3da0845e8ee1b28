// What a lab's bench.cu is written with: bench/session.hpp, on the current CUDA device.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "gpulab/bench/session.hpp"
#include "gpulab/gpulab.hpp"
#ifdef GPULAB_SIMULATOR
#include "gpulab_sim/inspect.hpp"
#endif

namespace bench {

inline void wait_for_gpu() {
  gpulab::check_launch();
  gpulab::check(cudaDeviceSynchronize());
}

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
  device.wait = wait_for_gpu;
  device.flush_cache = [filler] {
    if (filler->size() > 0) gpulab::check(cudaMemset(filler->data(), 0, filler->bytes()));
  };
  return device;
}

#ifdef GPULAB_SIMULATOR
/// Its sizes and its limit on steps keep a lab's benchmark within about a minute.
inline Device simulated_device() {
  gpulab_sim::skip_checks();
  Device device = {.name = gpulab::current_device().name + ", estimated", .max_size = 1 << 22};
  device.free_bytes = [] { return std::size_t{128} << 20; };
  device.wait = wait_for_gpu;
  device.estimate = [](const std::function<void()>& run) {
    const double start = gpulab_sim::estimated_seconds();
    gpulab_sim::limit_steps(1 << 26);
    run();
    gpulab_sim::limit_steps(0);
    return gpulab_sim::estimated_seconds() - start;
  };
  device.has_true_results = [] { return !gpulab_sim::has_cut_work_short(); };
  return device;
}
#endif

/// Fills an output with NaN, or -1 if it holds integers.
template <typename T>
void poison(gpulab::DeviceBuffer<T>& output) {
  gpulab::check(cudaMemset(output.data(), 0xff, output.bytes()));
}

/// The whole of bench.cu's main(): portable_main(), on the GPU.
inline int main(int argc, const char* const* argv, const std::function<void(Session&)>& run,
                const std::function<void(const std::string&)>& read_input = nullptr) {
  const auto run_on_gpu = [&](Session& session) {
#ifdef GPULAB_SIMULATOR
    session.use_device(simulated_device());
#else
    session.use_device(cuda_device());
#endif
    run(session);
  };
  return portable_main(argc, argv, run_on_gpu, read_input);
}

}  // namespace bench
