// The rules of stream capture. The error codes are those of an H200 with CUDA 13.
#include "graphs/capture.hpp"

#include <fmt/core.h>

#include <span>

#include "api/calls.hpp"
#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

thread_local cudaStreamCaptureMode thread_capture_mode = cudaStreamCaptureModeGlobal;

constexpr const char* advice_on_waits =
    "A capture only records work, so there is nothing to wait for yet. Move this call after "
    "cudaGraphLaunch.";

cudaError_t spoil(Capture& capture, cudaError_t error, std::string message, const char* advice) {
  if (library_name() != nullptr) refuse_library_in_capture();
  if (std::exchange(capture.failed, true)) return error;
  report(
      {Kind::InvalidLaunch,
       std::move(message),
       advice,
       {{site_here(), fmt::format("this gives {}, and the capture fails", cudaGetErrorName(error))},
        {capture.site, "the capture begins here"}}});
  return error;
}

CapturePoint* point_of(const Stream& stream) {
  const auto found = device.graphs.capturing.find(&stream);
  return found != device.graphs.capturing.end() ? &found->second : nullptr;
}

Capture& capture_at(const CapturePoint& point) { return device.graphs.captures.at(point.graph); }

/// A capture that the stream would wait for, because it is the default stream.
Capture* blocking_capture(const Stream& stream) {
  for (const auto& [other, point] : device.graphs.capturing) {
    if (stream.index == 0 && other->blocking) return &capture_at(point);
  }
  return nullptr;
}

cudaError_t refuse_default_stream(Capture& capture, const std::string& what) {
  return spoil(capture, cudaErrorStreamCaptureImplicit,
               what + " uses the default stream during a stream capture",
               "The default stream cannot be captured. Give every launch the capturing stream, and "
               "use cudaMemcpyAsync and cudaMemsetAsync with it.");
}

void add_missing(NodeList& list, std::span<const cudaGraphNode_t> nodes) {
  for (cudaGraphNode_t node : nodes) {
    if (std::ranges::count(list, node) == 0) list.push_back(node);
  }
}

cudaError_t check_joined(Capture& capture, const CapturePoint& end) {
  const std::set joined = with_ancestors(device.graphs.all[end.graph], end.after);
  for (const auto& [stream, point] : device.graphs.capturing) {
    const auto is_joined = [&](cudaGraphNode_t node) { return joined.contains(node); };
    if (point.graph != end.graph || std::ranges::all_of(point.after, is_joined)) continue;
    return spoil(capture, cudaErrorStreamCaptureUnjoined,
                 "a capture ends before a stream that it forked has joined it again",
                 "Record an event in that stream after its last work, and make the stream that "
                 "began the capture wait for it with cudaStreamWaitEvent.");
  }
  return cudaSuccess;
}

cudaError_t end_capture(const Stream& stream, cudaGraph_t* result) {
  Graphs& graphs = device.graphs;
  if (result != nullptr) *result = nullptr;
  const CapturePoint* point = point_of(stream);
  if (point == nullptr) {
    return refuse(Kind::InvalidLaunch,
                  "cudaStreamEndCapture is given a stream that is not capturing",
                  "Give it the stream of cudaStreamBeginCapture.", cudaErrorIllegalState);
  }
  Capture& capture = capture_at(*point);
  const bool wrong_thread =
      capture.mode != cudaStreamCaptureModeRelaxed && capture.thread != std::this_thread::get_id();
  if (capture.origin != &stream || wrong_thread) {
    return spoil(capture,
                 wrong_thread ? cudaErrorStreamCaptureWrongThread : cudaErrorStreamCaptureUnmatched,
                 "a capture is ended by another stream or host thread than began it",
                 "End it where it began.");
  }
  const cudaError_t error =
      capture.failed ? cudaErrorStreamCaptureInvalidated : check_joined(capture, *point);
  cudaGraph_t graph = point->graph;
  graphs.captures.erase(graph);
  std::erase_if(graphs.capturing, [&](const auto& each) { return each.second.graph == graph; });
  for (auto& [event, recorded] : graphs.captured_events) {
    if (recorded.graph == graph) recorded = {};
  }
  if (error != cudaSuccess) graphs.all.erase(graph);
  if (error == cudaSuccess && result != nullptr) *result = graph;
  return error;
}

cudaError_t refuse_stale_event(const char* call) {
  return refuse(Kind::InvalidLaunch,
                fmt::format("{} is given an event that was last recorded in a capture", call),
                "There it only marks an edge, and no launch of the graph records it. Record it in "
                "the stream before or after cudaGraphLaunch.");
}

}  // namespace

bool is_captured(const Stream& stream) {
  return device.graphs.recording != nullptr || point_of(stream) != nullptr ||
         blocking_capture(stream) != nullptr;
}

cudaError_t capture(const Stream& stream, NodeWork work) {
  Graphs& graphs = device.graphs;
  if (graphs.recording != nullptr) {
    *graphs.recording = std::move(work);
    return cudaSuccess;
  }
  CapturePoint* point = point_of(stream);
  if (point == nullptr) return refuse_default_stream(*blocking_capture(stream), work.name);
  if (capture_at(*point).failed) return cudaErrorStreamCaptureInvalidated;
  const auto node = graphs.new_handle<cudaGraphNode_t>();
  graphs.all[point->graph].emplace(node, GraphNode{std::move(work), point->after});
  point->after = {node};
  return cudaSuccess;
}

std::optional<cudaError_t> capture_record(cudaEvent_t event, const Stream& stream) {
  if (Capture* capture = blocking_capture(stream))
    return refuse_default_stream(*capture, "cudaEventRecord");
  device.graphs.captured_events.erase(event);
  const CapturePoint* point = point_of(stream);
  if (point == nullptr) return std::nullopt;
  device.graphs.captured_events[event] = *point;
  return capture_at(*point).failed ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
}

std::optional<cudaError_t> capture_wait(cudaEvent_t event, const Stream& stream, bool recorded) {
  Graphs& graphs = device.graphs;
  CapturePoint* point = point_of(stream);
  if (!graphs.captured_events.contains(event)) {
    if (point == nullptr || !recorded) return std::nullopt;
    return spoil(capture_at(*point), cudaErrorStreamCaptureIsolation,
                 "a capturing stream waits for an event from outside the capture",
                 "Wait for it before cudaGraphLaunch. To bring another stream into the capture, "
                 "first make that stream wait for an event of the capturing one.");
  }
  const CapturePoint& source = graphs.captured_events[event];
  if (source.graph == nullptr) return refuse_stale_event("cudaStreamWaitEvent");
  if (stream.index == 0) return refuse_default_stream(capture_at(source), "cudaStreamWaitEvent");
  if (point == nullptr) point = &(graphs.capturing[&stream] = {source.graph, {}});
  if (point->graph != source.graph) {
    return spoil(capture_at(*point), cudaErrorStreamCaptureMerge,
                 "a capturing stream waits for an event of another capture",
                 "Begin the capture in one stream only. Others join it by waiting for its events.");
  }
  add_missing(point->after, source.after);
  return cudaSuccess;
}

cudaError_t check_unsafe_call(const char* call) {
  for (auto& [graph, capture] : device.graphs.captures) {
    const bool forbids = capture.thread == std::this_thread::get_id()
                             ? capture.mode != cudaStreamCaptureModeRelaxed &&
                                   thread_capture_mode != cudaStreamCaptureModeRelaxed
                             : capture.mode == cudaStreamCaptureModeGlobal &&
                                   thread_capture_mode == cudaStreamCaptureModeGlobal;
    if (!forbids) continue;
    return spoil(capture, cudaErrorStreamCaptureUnsupported,
                 fmt::format("{} is not allowed during a stream capture", call),
                 "A graph would not repeat it. Allocate, free and wait before the capture or after "
                 "it, or use cudaMallocAsync and cudaFreeAsync in the capturing stream.");
  }
  return cudaSuccess;
}

cudaError_t check_not_captured(const char* call, const Stream& stream) {
  if (Capture* capture = blocking_capture(stream)) return refuse_default_stream(*capture, call);
  const CapturePoint* point = point_of(stream);
  if (point == nullptr) return cudaSuccess;
  return spoil(capture_at(*point), cudaErrorStreamCaptureUnsupported,
               fmt::format("{} is not allowed in a capturing stream", call),
               "A capture only records work. Make this call outside it. For a callback, use "
               "cudaLaunchHostFunc, and for a graph, cudaGraphAddChildGraphNode.");
}

cudaError_t check_not_captured(const char* call, cudaEvent_t event) {
  const auto found = device.graphs.captured_events.find(event);
  if (found == device.graphs.captured_events.end()) return cudaSuccess;
  if (found->second.graph == nullptr) return refuse_stale_event(call);
  return spoil(capture_at(found->second), cudaErrorCapturedEvent,
               fmt::format("{} is given an event of a capturing stream", call), advice_on_waits);
}

cudaError_t check_not_captured(const char* call) {
  if (device.graphs.captures.empty()) return cudaSuccess;
  return spoil(device.graphs.captures.begin()->second, cudaErrorStreamCaptureUnsupported,
               fmt::format("{} is not allowed during a stream capture", call), advice_on_waits);
}

void refuse_library_in_capture() {
  if (!device.graphs.captures.empty())
    gpulab_sim::abi::unsupported("calls of libraries during a stream capture");
}

}  // namespace sim

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t* after, const cudaGraphEdgeData*,
                                          size_t count, cudaStreamCaptureMode mode) {
  using namespace sim;
  return with_stream(stream, [&](Stream& found) {
    if (found.index == 0) {
      return refuse(Kind::InvalidLaunch, "the default stream cannot be captured",
                    "Capture a stream from cudaStreamCreate.", cudaErrorStreamCaptureUnsupported);
    }
    if (point_of(found) != nullptr || device.graphs.captures.contains(graph)) {
      return refuse(Kind::InvalidLaunch, "a capture begins before the last one has ended",
                    "Call cudaStreamEndCapture first.", cudaErrorIllegalState);
    }
    const Graph* target = find_graph(graph);
    if (target == nullptr || check_nodes(*target, after, count) != cudaSuccess)
      return cudaErrorInvalidValue;
    device.graphs.captures.emplace(graph, Capture{&found, mode, site_here()});
    device.graphs.capturing[&found] = {graph, {after, after + count}};
    return cudaSuccess;
  });
}
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  cudaGraph_t graph = nullptr;
  cudaGraphCreate(&graph, 0);
  return cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return sim::with_stream(stream,
                          [&](sim::Stream& found) { return sim::end_capture(found, graph); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** after, const cudaGraphEdgeData** edges,
                                     size_t* count) {
  using namespace sim;
  return with_stream(stream, [&](const Stream& found) {
    if (blocking_capture(found) != nullptr) return cudaErrorStreamCaptureImplicit;
    const CapturePoint* point = point_of(found);
    *status = point == nullptr            ? cudaStreamCaptureStatusNone
              : capture_at(*point).failed ? cudaStreamCaptureStatusInvalidated
                                          : cudaStreamCaptureStatusActive;
    if (point == nullptr) return cudaSuccess;
    if (id != nullptr) *id = address_of(point->graph);
    if (graph != nullptr) *graph = point->graph;
    if (after != nullptr) *after = point->after.data();
    if (edges != nullptr) *edges = nullptr;
    if (count != nullptr) *count = point->after.size();
    return cudaSuccess;
  });
}
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                const cudaGraphEdgeData*, size_t count,
                                                unsigned flags) {
  using namespace sim;
  return with_stream(stream, [&](const Stream& found) {
    CapturePoint* point = point_of(found);
    if (point == nullptr) return cudaErrorIllegalState;
    const cudaError_t error = check_nodes(device.graphs.all[point->graph], after, count);
    if (error != cudaSuccess) return error;
    const NodeList given(after, after + count);  // which may be the stream's own list
    if (flags == cudaStreamSetCaptureDependencies) point->after.clear();
    add_missing(point->after, given);
    return cudaSuccess;
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  std::swap(*mode, sim::thread_capture_mode);
  return cudaSuccess;
}
