// A stopwatch on the GPU, which starts when it is made. HostTimer, in timing.hpp, is the other.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

#include "gpulab/error.hpp"
#include "gpulab/timing.hpp"

namespace gpulab {

/// The GPU's clock. It times what is put into one stream, and sees nothing of the others.
class EventTimer {
 public:
  explicit EventTimer(cudaStream_t stream = nullptr, SourceLine where = SourceLine::here())
      : stream_(stream), start_(make_event(where)), stop_(make_event(where)) {
    check(cudaEventRecord(start_.get(), stream_), where);
  }

  /// Waits until the stream has done all that it was given.
  double seconds(SourceLine where = SourceLine::here()) {
    check(cudaEventRecord(stop_.get(), stream_), where);
    check(cudaEventSynchronize(stop_.get()), where);
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), where);
    return milliseconds / 1000.0;
  }

 private:
  struct Destroy {
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };
  using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Destroy>;

  static Event make_event(SourceLine where) {
    cudaEvent_t event{};
    check(cudaEventCreate(&event), where);
    return Event(event);
  }

  cudaStream_t stream_;
  Event start_;
  Event stop_;
};

}  // namespace gpulab
