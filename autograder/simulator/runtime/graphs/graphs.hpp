// A node is a stream operation that was kept and not run. A launch runs each node in a hidden
// stream that has waited for just the node's dependencies, so a missing edge shows as a race.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <thread>

#include "execution/streams.hpp"
#include "gpulab_sim/graphs.hpp"
#include "memory/allocation.hpp"

namespace sim {

using NodeList = std::vector<cudaGraphNode_t>;

/// Makes the calls that put an operation into the stream.
using StreamCalls = std::function<cudaError_t(cudaStream_t)>;

struct NodeWork {
  cudaGraphNodeType type;
  std::string name;
  StreamCalls run;               // may be empty
  Allocation* memory = nullptr;  // that it allocates or frees
  SiteId site = site_here();
};

struct GraphNode {
  NodeWork work;
  NodeList after;
  cudaGraphNode_t original = nullptr;  // in a clone
  bool enabled = true;
};

/// Handles are numbers that are never used again, so the nodes are in the order of their making.
using Graph = std::map<cudaGraphNode_t, GraphNode>;

struct ExecutableGraph {
  Graph graph;  // a copy, with the same handles
  bool frees_on_launch;
  Clock last_launch;
};

struct Capture {
  Stream* origin;
  cudaStreamCaptureMode mode;
  SiteId site;
  std::thread::id thread = std::this_thread::get_id();
  bool failed = false;
};

/// Where a capturing stream, or an event that was recorded in one, stands.
struct CapturePoint {
  cudaGraph_t graph;
  NodeList after;
};

struct Graphs {
  std::map<cudaGraph_t, Graph> all;
  std::map<cudaGraphExec_t, ExecutableGraph> executables;
  Address handles = 0;

  std::map<cudaGraph_t, Capture> captures;
  std::map<const Stream*, CapturePoint> capturing;
  std::map<cudaEvent_t, CapturePoint> captured_events;

  std::vector<Stream*> hidden_streams;
  NodeWork* recording = nullptr;  // while it is set, this takes the next stream operation

  std::size_t memory_held = 0;  // the most since the last trim
  std::size_t most_memory = 0;

  template <class Handle>
  Handle new_handle() {
    return reinterpret_cast<Handle>(++handles);
  }
};

/// Reports a handle that is not, or no longer, that of a `what`.
cudaError_t refuse_handle(const char* what);

/// Null, with a finding, if there is none.
Graph* find_graph(cudaGraph_t handle);
Graph* find_graph_of(cudaGraphNode_t node);
ExecutableGraph* find_executable(cudaGraphExec_t handle);

/// Reports a list that repeats a node, or has one that is not in the graph.
cudaError_t check_nodes(const Graph& graph, const cudaGraphNode_t* nodes, std::size_t count);

/// Reports a graph that allocates or frees, which can exist only once.
cudaError_t check_can_copy(const Graph& graph);

/// These nodes, and all that they wait for.
std::set<cudaGraphNode_t> with_ancestors(const Graph& graph, NodeList nodes);

cudaError_t run_graph(const Graph& graph, Stream& stream);

}  // namespace sim
