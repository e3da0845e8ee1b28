// Timing on a CUDA device. timing.hpp has the method, and the timing of work on the host.
#pragma once

#include <cuda_runtime.h>

#include "gpulab/buffer.hpp"
#include "gpulab/device.hpp"
#include "gpulab/error.hpp"
#include "gpulab/timer.hpp"
#include "gpulab/timing.hpp"

namespace gpulab {

/// Times `work()` from an idle GPU to an idle GPU, so no stream escapes the clock. That takes in
/// the few microseconds that it costs to launch and to wait.
template <typename Prepare, typename Work>
Timing time_on_device(Prepare prepare, Work work, const BenchmarkOptions& options = {},
                      SourceLine where = SourceLine::here()) {
  DeviceBuffer<char> filler(options.flush_cache ? 2 * current_device(where).l2_cache_bytes : 0,
                            where);
  const auto prepare_and_settle = [&] {
    prepare();
    if (filler.size() > 0) check(cudaMemset(filler.data(), 0, filler.bytes()), where);
    check(cudaDeviceSynchronize(), where);
  };
  const auto work_and_wait = [&] {
    work();
    check_launch(where);
    check(cudaDeviceSynchronize(), where);
  };
  return time_on_host(prepare_and_settle, work_and_wait, options);
}

}  // namespace gpulab
