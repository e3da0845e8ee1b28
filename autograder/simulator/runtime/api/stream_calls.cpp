// Streams and events.
#include <cstdio>
#include <utility>

#include "api/calls.hpp"
#include "api/stream_accesses.hpp"
#include "execution/lanes.hpp"
#include "graphs/capture.hpp"

#include "device.hpp"

struct CUevent_st {  // NOLINT(readability-identifier-naming): CUDA's name
  bool timed = true;
  bool recorded = false;
  int queries = 0;  // since it was recorded
  sim::Clock clock;
};

namespace sim {
namespace {

template <class Use>
cudaError_t with_event(cudaEvent_t event, Use use) {
  return runtime_call(
      [&] { return device.events.contains(event) ? use(*event) : cudaErrorInvalidResourceHandle; });
}

/// For a call that waits for the work of a stream or an event, or asks about it.
template <class Work, class Wait>
cudaError_t wait_unless_captured(const char* call, const Work& work, Wait wait) {
  cudaError_t error = check_not_captured(call, work);
  if (error == cudaSuccess) error = check_unsafe_call(call);
  return error != cudaSuccess ? error : wait();
}

cudaError_t wait_for(const Clock& work) {
  synchronise(work);
  return cudaSuccess;
}

// The work has run already, but on a GPU it need not have. So the first few queries find it
// unfinished, and only a program that keeps asking has waited for it.
cudaError_t query(const Clock& work, int& queries) {
  constexpr int unlucky_queries = 3;
  if (!device.timeline.host_has_waited_for(work) && ++queries <= unlucky_queries)
    return cudaErrorNotReady;
  queries = 0;
  return wait_for(work);
}

}  // namespace
}  // namespace sim

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return sim::runtime_call([&] {
    if (stream == nullptr || flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    if (flags == cudaStreamNonBlocking) sim::record_postponed_accesses();
    *stream = reinterpret_cast<cudaStream_t>(
        &sim::device.timeline.create_stream(flags != cudaStreamNonBlocking));
    return cudaSuccess;
  });
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return sim::with_stream(stream, [&](const sim::Stream& found) {
    *flags = found.blocking ? cudaStreamDefault : cudaStreamNonBlocking;
  });
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return sim::with_stream(stream, [&](const sim::Stream&) { *priority = 0; });
}
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return sim::with_stream(stream, [&](const sim::Stream&) { *device = 0; });
}
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return sim::with_stream(stream, [&](const sim::Stream& found) { *id = found.index + 1; });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                   const cudaStreamAttrValue* value) {
  return sim::with_stream(stream, [&](sim::Stream& found) { found.hints[id] = *value; });
}
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                   cudaStreamAttrValue* value) {
  return sim::with_stream(stream, [&](sim::Stream& found) { *value = found.hints[id]; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  if (stream == nullptr) return sim::runtime_call([] { return cudaErrorInvalidResourceHandle; });
  return sim::with_stream(stream, [](sim::Stream& found) { found.destroyed = true; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  using namespace sim;
  return with_stream(stream, [](const Stream& found) {
    return wait_unless_captured("cudaStreamSynchronize", found,
                                [&] { return wait_for(device.timeline.work_in(found)); });
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  using namespace sim;
  return with_stream(stream, [](Stream& found) {
    return wait_unless_captured("cudaStreamQuery", found, [&] {
      return query(device.timeline.work_in(found), found.queries);
    });
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return sim::with_event(event, [&](CUevent_st& found) {
    return sim::wait_unless_captured("cudaEventQuery", event,
                                     [&] { return sim::query(found.clock, found.queries); });
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  if (flags != cudaEventWaitDefault) gpulab_sim::abi::unsupported("external events");
  return sim::with_event(event, [&](const CUevent_st& found) {
    return sim::with_stream(stream, [&](sim::Stream& waiting) {
      if (const auto result = sim::capture_wait(event, waiting, found.recorded)) return *result;
      waiting.clock.join(found.clock);
      return cudaSuccess;
    });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return sim::with_stream(stream, [&](sim::Stream& found) {
    if (function == nullptr) {
      return sim::refuse(sim::Kind::InvalidLaunch, "a host function is a null pointer",
                         "Pass the function, or set `fn` in the node's parameters.");
    }
    const auto run = [=](cudaStream_t in) { return cudaLaunchHostFunc(in, function, data); };
    if (sim::is_captured(found))
      return sim::capture(found, {cudaGraphNodeTypeHost, "cudaLaunchHostFunc", run});
    sim::device.timeline.run_in(found, function, data);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
  auto call = [&] { callback(stream, cudaSuccess, data); };
  const auto run = [](void* bound) { (*static_cast<decltype(&call)>(bound))(); };
  return sim::with_stream(stream, [&](const sim::Stream& found) {
    const cudaError_t error = sim::check_not_captured("cudaStreamAddCallback", found);
    return error != cudaSuccess ? error : cudaLaunchHostFunc(stream, run, &call);
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return sim::runtime_call([&] {
    constexpr unsigned all_flags = 7;
    if (event == nullptr || flags > all_flags) return cudaErrorInvalidValue;
    *event = *sim::device.events.insert(new CUevent_st).first;
    (*event)->timed = (flags & cudaEventDisableTiming) == 0;
    return cudaSuccess;
  });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return sim::with_event(event, [](CUevent_st& found) {
    sim::device.events.erase(&found);
    sim::device.graphs.captured_events.erase(&found);
    delete &found;
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return sim::with_event(event, [&](CUevent_st& found) {
    return sim::with_stream(stream, [&](sim::Stream& marked) {
      if (const auto result = sim::capture_record(event, marked)) return *result;
      found.recorded = true;
      found.queries = 0;
      sim::Clock& clock = sim::device.timeline.next_in(marked);
      clock.microseconds += sim::hopper.event_microseconds;
      found.clock = clock;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags != cudaEventRecordDefault) gpulab_sim::abi::unsupported("external events");
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return sim::with_event(event, [&](const CUevent_st& found) {
    return sim::wait_unless_captured("cudaEventSynchronize", event,
                                     [&] { return sim::wait_for(found.clock); });
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return sim::with_event(start, [&](const CUevent_st& first) {
    return sim::with_event(stop, [&](CUevent_st& last) {
      for (cudaEvent_t event : {start, stop}) {
        const cudaError_t error = sim::check_not_captured("cudaEventElapsedTime", event);
        if (error != cudaSuccess) return error;
      }
      if (!first.recorded || !last.recorded || !first.timed || !last.timed)
        return cudaErrorInvalidResourceHandle;
      sim::Clock both = first.clock;
      both.join(last.clock);
      if (sim::query(both, last.queries) != cudaSuccess) {
        if (!std::exchange(sim::device.explained_early_timing, true)) {
          std::fputs(
              "gpulab: cudaEventElapsedTime gives cudaErrorNotReady and no time, as it does "
              "not wait for its events. Call cudaEventSynchronize first.\n",
              stderr);
        }
        return cudaErrorNotReady;
      }
      sim::say_that_times_are_estimates();
      *milliseconds = static_cast<float>(last.clock.microseconds - first.clock.microseconds) / 1000;
      return cudaSuccess;
    });
  });
}
