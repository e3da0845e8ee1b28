// What the other runtime calls need to know of stream capture.
#pragma once

#include <optional>

#include "graphs/graphs.hpp"

namespace sim {

/// Whether an operation in the stream must go to capture(), and not run.
bool is_captured(const Stream& stream);
cudaError_t capture(const Stream& stream, NodeWork work);

/// For cudaMallocAsync and cudaFreeAsync.
cudaError_t capture_allocation(const Stream& stream, Allocation& memory);
cudaError_t capture_free(const Stream& stream, void* pointer);

/// Each gives nothing if no capture is involved.
std::optional<cudaError_t> capture_record(cudaEvent_t event, const Stream& stream);
std::optional<cudaError_t> capture_wait(cudaEvent_t event, const Stream& stream, bool recorded);

// A call that one of these refuses gets a finding, and spoils the captures that forbid it.

/// For a call that allocates, frees or waits, which only a relaxed capture allows.
cudaError_t check_unsafe_call(const char* call);
/// For a call that needs the work to have run: that of a stream, an event or the whole device.
cudaError_t check_not_captured(const char* call, const Stream& stream);
cudaError_t check_not_captured(const char* call, cudaEvent_t event);
cudaError_t check_not_captured(const char* call);

/// The stand-ins for libraries compute at once, and so cannot be captured.
void refuse_library_in_capture();

}  // namespace sim
