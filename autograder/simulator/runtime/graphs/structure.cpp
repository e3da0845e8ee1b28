// Graphs as nodes and edges.
#include <fmt/core.h>

#include <fstream>
#include <span>

#include "api/calls.hpp"

#include "device.hpp"

namespace sim {
namespace {

template <class Use>
cudaError_t with_graph(cudaGraph_t handle, Use use) {
  return runtime_call([&] {
    Graph* graph = find_graph(handle);
    return graph != nullptr ? use(*graph) : cudaErrorInvalidValue;
  });
}

template <class Use>
cudaError_t with_graph_of(cudaGraphNode_t node, Use use) {
  return runtime_call([&] {
    Graph* graph = find_graph_of(node);
    return graph != nullptr ? use(*graph) : cudaErrorInvalidValue;
  });
}

/// With no place for the nodes, it only counts them.
cudaError_t give_nodes(const NodeList& nodes, cudaGraphNode_t* place, std::size_t* count) {
  if (count == nullptr) return cudaErrorInvalidValue;
  for (std::size_t i = 0; place != nullptr && i < *count; ++i)
    place[i] = i < nodes.size() ? nodes[i] : nullptr;
  *count = place != nullptr ? std::min(*count, nodes.size()) : nodes.size();
  return cudaSuccess;
}

template <class Test>
NodeList nodes_where(const Graph& graph, Test test) {
  NodeList nodes;
  for (const auto& [handle, node] : graph) {
    if (test(node)) nodes.push_back(handle);
  }
  return nodes;
}

cudaError_t change_edges(cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                         std::size_t count, bool add) {
  return with_graph(handle, [&](Graph& graph) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!graph.contains(from[i]) || !graph.contains(to[i]))
        return refuse_handle("node of this graph");
      NodeList& after = graph.at(to[i]).after;
      const bool exists = std::ranges::count(after, from[i]) > 0;
      if (exists == add || (add && with_ancestors(graph, {from[i]}).contains(to[i]))) {
        return refuse(Kind::InvalidLaunch,
                      !add     ? "an edge is removed that does not exist"
                      : exists ? "an edge is added that exists already"
                               : "an edge would create a cycle",
                      "An edge runs from the earlier node to the later one, and is added once.");
      }
      if (add) after.push_back(from[i]);
      if (!add) std::erase(after, from[i]);
    }
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t refuse_handle(const char* what) {
  if (device.findings.work_was_dropped) return cudaErrorInvalidValue;  // the cause has its finding
  return refuse_undefined(Kind::InvalidLaunch, fmt::format("a handle is not a {}", what),
                          "Was it never set, or is it destroyed? A node belongs to one graph, and "
                          "ends with it.");
}

Graph* find_graph(cudaGraph_t handle) {
  if (device.graphs.all.contains(handle)) return &device.graphs.all[handle];
  refuse_handle("live graph");
  return nullptr;
}

Graph* find_graph_of(cudaGraphNode_t node) {
  for (auto& [handle, graph] : device.graphs.all) {
    if (graph.contains(node)) return &graph;
  }
  refuse_handle("node of a live graph");
  return nullptr;
}

cudaError_t check_nodes(const Graph& graph, const cudaGraphNode_t* nodes, std::size_t count) {
  if (nodes == nullptr && count > 0) return refuse_handle("list of nodes");
  std::set<cudaGraphNode_t> seen;
  for (cudaGraphNode_t node : std::span(nodes, count)) {
    if (!graph.contains(node)) return refuse_handle("node of this graph");
    if (!seen.insert(node).second) {
      return refuse(Kind::InvalidLaunch, "a list of dependencies has the same node twice",
                    "Clear the list before you fill it for the next node.");
    }
  }
  return cudaSuccess;
}

cudaError_t check_can_copy(const Graph& graph) {
  if (nodes_where(graph, [](const GraphNode& node) { return node.work.memory != nullptr; }).empty())
    return cudaSuccess;
  return refuse(Kind::InvalidLaunch, "a graph that allocates or frees memory is used twice",
                "It cannot be cloned, be a child, or have two executable graphs at once.",
                cudaErrorNotSupported);
}

std::set<cudaGraphNode_t> with_ancestors(const Graph& graph, NodeList nodes) {
  std::set<cudaGraphNode_t> found;
  while (!nodes.empty()) {
    const auto node = graph.find(nodes.back());
    nodes.pop_back();
    if (node != graph.end() && found.insert(node->first).second)
      nodes.insert(nodes.end(), node->second.after.begin(), node->second.after.end());
  }
  return found;
}

}  // namespace sim

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return sim::runtime_call([&] {
    if (graph == nullptr || flags != 0) return cudaErrorInvalidValue;
    sim::Graphs& graphs = sim::device.graphs;
    graphs.all.try_emplace(*graph = graphs.new_handle<cudaGraph_t>());
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return sim::with_graph(graph, [&](const sim::Graph&) {
    if (sim::device.graphs.captures.contains(graph)) return cudaErrorIllegalState;
    sim::device.graphs.all.erase(graph);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  using namespace sim;
  return with_graph(graph, [&](const Graph& source) {
    cudaError_t error = check_can_copy(source);
    if (error == cudaSuccess) error = cudaGraphCreate(clone, 0);
    if (error != cudaSuccess) return error;
    std::map<cudaGraphNode_t, cudaGraphNode_t> copies;
    for (const auto& each : source)
      copies[each.first] = device.graphs.new_handle<cudaGraphNode_t>();
    for (auto [handle, node] : source) {
      node.original = handle;
      for (cudaGraphNode_t& earlier : node.after) earlier = copies[earlier];
      device.graphs.all[*clone].emplace(copies[handle], node);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return sim::with_graph(clone, [&](const sim::Graph& graph) {
    const sim::NodeList found =
        sim::nodes_where(graph, [&](const auto& each) { return each.original == original; });
    if (found.empty()) return cudaErrorInvalidValue;
    *node = found.front();
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return sim::with_graph_of(node, [&](sim::Graph& graph) {
    graph.erase(node);
    for (auto& [handle, other] : graph) std::erase(other.after, node);
    for (auto& [stream, point] : sim::device.graphs.capturing) std::erase(point.after, node);
    for (auto& [event, point] : sim::device.graphs.captured_events) std::erase(point.after, node);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return sim::with_graph_of(node, [&](const sim::Graph& graph) {
    *type = graph.at(node).work.type;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return sim::with_graph(graph, [&](const sim::Graph& found) {
    return sim::give_nodes(sim::nodes_where(found, [](const auto&) { return true; }), nodes, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return sim::with_graph(graph, [&](const sim::Graph& found) {
    const auto is_root = [](const sim::GraphNode& node) { return node.after.empty(); };
    return sim::give_nodes(sim::nodes_where(found, is_root), nodes, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData*, size_t* count) {
  return sim::with_graph_of(node, [&](const sim::Graph& graph) {
    return sim::give_nodes(graph.at(node).after, nodes, count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData*, size_t* count) {
  return sim::with_graph_of(node, [&](const sim::Graph& graph) {
    const auto follows = [&](const auto& other) {
      return std::ranges::count(other.after, node) > 0;
    };
    return sim::give_nodes(sim::nodes_where(graph, follows), nodes, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData*, size_t* count) {
  return sim::with_graph(graph, [&](const sim::Graph& found) {
    sim::NodeList starts;
    sim::NodeList ends;
    for (const auto& [handle, node] : found) {
      starts.insert(starts.end(), node.after.begin(), node.after.end());
      ends.resize(starts.size(), handle);
    }
    sim::give_nodes(starts, from, count);
    return sim::give_nodes(ends, to, count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                     size_t count) {
  return sim::change_edges(graph, from, to, count, true);
}
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                        size_t count) {
  return sim::change_edges(graph, from, to, count, false);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return sim::with_graph(graph, [&](const sim::Graph& found) {
    std::ofstream file(path);
    file << "digraph dot {\n";
    for (const auto& [handle, node] : found) {
      file << fmt::format("{} [label=\"{}\"];\n", sim::address_of(handle), node.work.name);
      for (cudaGraphNode_t earlier : node.after)
        file << fmt::format("{} -> {};\n", sim::address_of(earlier), sim::address_of(handle));
    }
    return file << "}\n" << std::flush ? cudaSuccess : cudaErrorOperatingSystem;
  });
}
