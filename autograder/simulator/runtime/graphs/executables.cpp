// Instantiates, updates and launches graphs.
#include <fmt/core.h>

#include "api/calls.hpp"
#include "graphs/capture.hpp"

#include "device.hpp"

namespace sim {
namespace {

template <class Use>
cudaError_t with_executable(cudaGraphExec_t handle, Use use) {
  return runtime_call([&] {
    ExecutableGraph* executable = find_executable(handle);
    return executable != nullptr ? use(*executable) : cudaErrorInvalidValue;
  });
}

template <class Use>
cudaError_t with_node_in(cudaGraphExec_t exec, cudaGraphNode_t node, Use use) {
  return with_executable(exec, [&](ExecutableGraph& executable) {
    if (find_graph_of(node) == nullptr) return cudaErrorInvalidValue;
    if (!executable.graph.contains(node)) return refuse_handle("node of this graph");
    use(executable.graph.at(node));
    return cudaSuccess;
  });
}

/// One whose operations all come before `clock`, which it then has.
Stream& hidden_stream(const Clock& clock) {
  std::vector<Stream*>& streams = device.graphs.hidden_streams;
  const auto idle = std::ranges::find_if(streams, [&](const Stream* stream) {
    return stream->clock.of(stream->index) <= clock.of(stream->index);
  });
  Stream& stream = *(
      idle != streams.end() ? *idle : streams.emplace_back(&device.timeline.create_stream(false)));
  stream.in_graph = true;
  stream.clock = clock;
  return stream;
}

/// Moves the clock from the node's start to its end.
cudaError_t run_node(const GraphNode& node, Clock& clock) {
  if (!node.enabled || !node.work.run) return cudaSuccess;
  Stream& stream = hidden_stream(clock);
  replayed_site = node.work.type == cudaGraphNodeTypeHost ? no_site : node.work.site;
  const cudaError_t error = node.work.run(reinterpret_cast<cudaStream_t>(&stream));
  replayed_site = no_site;
  clock = stream.clock;
  return error;
}

cudaError_t free_leftovers(const ExecutableGraph& executable, cudaStream_t stream) {
  for (const auto& [handle, node] : executable.graph) {
    const Allocation* memory = node.work.memory;
    if (node.work.type != cudaGraphNodeTypeMemAlloc || memory == nullptr || memory->freed) continue;
    if (!executable.frees_on_launch) {
      return refuse(Kind::InvalidLaunch,
                    fmt::format("a graph is launched again before {} is freed", memory->describe()),
                    "Free what it allocates, in the graph or between launches, or instantiate it "
                    "with cudaGraphInstantiateFlagAutoFreeOnLaunch.");
    }
    cudaFreeAsync(pointer_to(memory->base), stream);
  }
  return cudaSuccess;
}

/// Nodes pair up in the order of their making.
cudaGraphExecUpdateResultInfo compare_shapes(const Graph& old, const Graph& fresh) {
  if (old.size() != fresh.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::map<cudaGraphNode_t, cudaGraphNode_t> partner;
  auto next = old.begin();
  for (const auto& each : fresh) partner[each.first] = next++->first;
  for (auto [handle, node] : fresh) {
    const GraphNode& before = old.at(partner[handle]);
    for (cudaGraphNode_t& earlier : node.after) earlier = partner[earlier];
    if (node.after != before.after)
      return {cudaGraphExecUpdateErrorTopologyChanged, handle, nullptr};
    if (node.work.type != before.work.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, handle, nullptr};
  }
  return {};
}

}  // namespace

ExecutableGraph* find_executable(cudaGraphExec_t handle) {
  if (device.graphs.executables.contains(handle)) return &device.graphs.executables.at(handle);
  refuse_handle("live executable graph");
  return nullptr;
}

cudaError_t run_graph(const Graph& graph, Stream& stream) {
  const Clock start = device.timeline.next_in(stream);
  Clock end = start;
  std::map<cudaGraphNode_t, Clock> done;
  const auto is_done = [&](cudaGraphNode_t node) { return done.contains(node); };
  cudaError_t error = cudaSuccess;
  // One pass is enough, unless an edge was added that points back.
  while (done.size() < graph.size()) {
    for (const auto& [handle, node] : graph) {
      if (is_done(handle) || !std::ranges::all_of(node.after, is_done)) continue;
      Clock& clock = done[handle] = start;
      for (cudaGraphNode_t earlier : node.after) clock.join(done[earlier]);
      if (error == cudaSuccess && device.error == cudaSuccess) error = run_node(node, clock);
      end.join(clock);
    }
  }
  stream.clock.join(end);
  return error;
}

}  // namespace sim

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  using namespace sim;
  return runtime_call([&] {
    const Graph* source = find_graph(graph);
    if (exec == nullptr || source == nullptr) return cudaErrorInvalidValue;
    for (const auto& [handle, other] : device.graphs.executables) {
      if (source->empty() || !other.graph.contains(source->begin()->first)) continue;
      if (const cudaError_t error = check_can_copy(*source); error != cudaSuccess) return error;
    }
    *exec = device.graphs.new_handle<cudaGraphExec_t>();
    device.graphs.executables[*exec] = {
        *source, (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0, {}};
    return cudaSuccess;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  using namespace sim;
  return with_executable(exec, [&](ExecutableGraph& executable) {
    return with_stream(stream, [&](Stream& found) {
      cudaError_t error = check_not_captured("cudaGraphLaunch", found);
      if (error != cudaSuccess) return error;
      found.clock.join(executable.last_launch);
      error = free_leftovers(executable, stream);
      if (error == cudaSuccess) error = run_graph(executable.graph, found);
      // The default stream waits only for streams that have an operation of their own.
      device.timeline.begin_operation(found, "cudaGraphLaunch", site_here());
      device.timeline.end_operation();
      executable.last_launch = found.clock;
      return error;
    });
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return sim::with_executable(exec, [&](const sim::ExecutableGraph&) {
    return sim::with_stream(stream, [](const sim::Stream&) {});
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
  using namespace sim;
  if (info != nullptr) *info = {cudaGraphExecUpdateError, nullptr, nullptr};
  return with_executable(exec, [&](ExecutableGraph& executable) {
    const Graph* fresh = find_graph(graph);
    if (fresh == nullptr || info == nullptr) return cudaErrorInvalidValue;
    *info = compare_shapes(executable.graph, *fresh);
    if (info->result != cudaGraphExecUpdateSuccess) return cudaErrorGraphExecUpdateFailure;
    auto next = fresh->begin();
    for (auto& [handle, node] : executable.graph) node.work = next++->second.work;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return sim::with_executable(exec, [&](const sim::ExecutableGraph&) {
    sim::device.graphs.executables.erase(exec);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled) {
  return sim::with_node_in(exec, node,
                           [&](sim::GraphNode& found) { found.enabled = enabled != 0; });
}
cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned* enabled) {
  return sim::with_node_in(exec, node,
                           [&](const sim::GraphNode& found) { *enabled = found.enabled ? 1 : 0; });
}
