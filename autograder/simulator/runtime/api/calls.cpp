#include "api/calls.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "hooks/c_library.hpp"
#include "support/wording.hpp"

#include "device.hpp"

namespace sim {
namespace {

// A host loop that waits for a result would otherwise never end once the device is broken.
constexpr int most_failing_calls = 20'000;

thread_local cudaError_t last_error = cudaSuccess;

}  // namespace

cudaError_t begin_call() {
  if (current != nullptr) gpulab_sim::abi::unsupported("launches or runtime calls inside a kernel");
  release_host_peeks();
  if (device.error != cudaSuccess) flush_device_output();
  return device.error;
}

cudaError_t end_call(cudaError_t result) {
  if (result == cudaSuccess || result == cudaErrorNotReady) return result;
  if (device.findings.errors > 0 && ++device.failing_calls > most_failing_calls) {
    fmt::print(stderr, "gpulab: stopped the program, as {} of its CUDA calls have failed\n",
               most_failing_calls);
    std::fflush(nullptr);
    std::_Exit(1);
  }
  return last_error = result;
}

void break_device(cudaError_t error) { device.error = error; }

cudaError_t refuse(Kind kind, std::string message, std::string advice, cudaError_t error) {
  report(
      {kind,
       std::move(message),
       std::move(advice),
       {{site_here(), fmt::format("this does nothing, and gives {}", cudaGetErrorName(error))}}});
  return error;
}

cudaError_t refuse_undefined(Kind kind, std::string message, std::string advice,
                             cudaError_t error) {
  report({kind,
          std::move(message),
          std::move(advice),
          {{site_here(), "the simulator skips this call, but a GPU may not notice"}}});
  return error;
}

Stream* resolve_stream(cudaStream_t handle) {
  if (handle == nullptr && device.has_default_stream_per_thread) handle = cudaStreamPerThread;
  if (handle == nullptr || handle == cudaStreamLegacy) return &device.timeline.default_stream();
  if (handle == cudaStreamPerThread) {
    thread_local Stream& own = device.timeline.create_stream(true);
    return &own;
  }
  Stream* stream = device.timeline.find_stream(handle);
  if (stream != nullptr && !stream->destroyed) return stream;
  refuse_undefined(stream != nullptr ? Kind::UseAfterFree : Kind::InvalidLaunch,
                   stream != nullptr ? "a stream is used after it was destroyed"
                                     : "a stream is used that was never created",
                   "A stream lives from cudaStreamCreate to cudaStreamDestroy.",
                   cudaErrorInvalidResourceHandle);
  return nullptr;
}

void synchronise(const Clock& clock) {
  device.timeline.host_waits_for(clock);
  flush_device_output();
}

void synchronise_device() {
  device.timeline.host_waits_for_all();
  flush_device_output();
}

}  // namespace sim

extern "C" bool gpulab_sim_use_per_thread_streams() {
  return sim::device.has_default_stream_per_thread = true;
}

cudaError_t cudaPeekAtLastError() { return sim::last_error; }
cudaError_t cudaGetLastError() { return std::exchange(sim::last_error, cudaSuccess); }

const char* cudaGetErrorName(cudaError_t error) {
#define SIM_ERROR_NAME(name, ...) \
  case name:                      \
    return #name;
  switch (error) { GPULAB_SIM_ERRORS(SIM_ERROR_NAME) GPULAB_SIM_OTHER_ERRORS(SIM_ERROR_NAME) }
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define SIM_ERROR_MESSAGE(name, value, message) \
  case name:                                    \
    return message;
  switch (error) {
    GPULAB_SIM_ERRORS(SIM_ERROR_MESSAGE)
    default:
      return cudaGetErrorName(error);
  }
}

namespace gpulab_sim::abi {

void unsupported(const char* feature) noexcept {
  using namespace sim;
  Finding finding{Kind::Unsupported,
                  fmt::format(unsupported_message, feature),
                  unsupported_advice,
                  {{site_here(), "used here"}}};
  if (current == nullptr) stop_program(std::move(finding));
  fail_thread(std::move(finding), cudaErrorNotSupported);
}

void trap() noexcept {
  using namespace sim;
  const Thread& thread = device_thread("__trap()");
  fail_thread({Kind::Assertion,
               "a kernel calls __trap()",
               "The launch stops, and later CUDA calls fail.",
               {{site_here(), "in " + device.launch.describe(thread)}}},
              cudaErrorLaunchFailure);
}

void report_error(const char* kind, const char* message, const char* advice) noexcept {
  using namespace sim;
  Finding finding{kind_named(kind), message, advice, {{site_here(), "called here"}}};
  if (current != nullptr) fail_thread(std::move(finding), cudaErrorLaunchFailure);
  const RuntimeLock lock(device.api_mutex);
  report(std::move(finding));
}

}  // namespace gpulab_sim::abi
