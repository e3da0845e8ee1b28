// Nodes that a program describes itself. Each is made by recording the stream call that it stands
// for, and so gets that call's checks.
#include "api/calls.hpp"
#include "api/copies.hpp"
#include "gpulab_sim/kernel_calls.hpp"

#include "device.hpp"

namespace sim {
namespace {

/// A node's type, and the calls to record.
struct NodeRecipe {
  cudaGraphNodeType type;
  StreamCalls calls;
};

template <class Parameters, class Calls>
NodeRecipe recipe_from(cudaGraphNodeType type, Parameters* work, Calls calls) {
  return {type, [=](cudaStream_t stream) {
            return work != nullptr ? calls(*work, stream) : cudaErrorInvalidValue;
          }};
}

NodeRecipe recipe(const cudaKernelNodeParams* work) {
  return recipe_from(cudaGraphNodeTypeKernel, work, [](const auto& kernel, cudaStream_t stream) {
    if (kernel.extra != nullptr) gpulab_sim::abi::unsupported("a kernel node's `extra` arguments");
    return cudaLaunchKernel(static_cast<const void*>(kernel.func), kernel.gridDim, kernel.blockDim,
                            kernel.kernelParams, kernel.sharedMemBytes, stream);
  });
}

NodeRecipe recipe(const cudaMemsetParams* work) {
  return recipe_from(cudaGraphNodeTypeMemset, work, [](const auto& fill, cudaStream_t stream) {
    if (fill.elementSize != 1 && fill.elementSize != 2 && fill.elementSize != 4) {
      return refuse(Kind::InvalidCopy, "a memset node's elementSize is not 1, 2 or 4",
                    "To clear larger elements, use 4 and a larger width.");
    }
    if (fill.width > 0 && fill.height == 0) {
      return refuse_undefined(Kind::InvalidCopy, "a memset node has a height of 0",
                              "It is the number of rows, which is 1 for a plain array.");
    }
    const std::size_t width = fill.width * fill.elementSize;
    return fill_call({"a memset node", width, fill.height, stream, true},
                     {fill.dst, fill.height > 1 ? fill.pitch : width},
                     FillValue{fill.value, fill.elementSize});
  });
}

NodeRecipe recipe(const cudaHostNodeParams* work) {
  return recipe_from(cudaGraphNodeTypeHost, work, [](const auto& host, cudaStream_t stream) {
    return cudaLaunchHostFunc(stream, host.fn, host.userData);
  });
}

NodeRecipe recipe(const cudaMemcpy3DParms* work) {
  return {cudaGraphNodeTypeMemcpy,
          [=](cudaStream_t stream) { return copy_3d("a copy node", work, stream); }};
}

NodeRecipe recipe(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
  return {cudaGraphNodeTypeMemcpy, [=](cudaStream_t stream) {
            return copy_call({"a copy node", bytes, 1, stream, true}, {to, bytes}, {from, bytes},
                             direction);
          }};
}

NodeRecipe recipe(cudaMemAllocNodeParams* work) {
  return recipe_from(cudaGraphNodeTypeMemAlloc, work, [](auto& memory, cudaStream_t stream) {
    return cudaMallocAsync(&memory.dptr, memory.bytesize, stream);
  });
}

NodeRecipe free_recipe(void* pointer) {
  return {cudaGraphNodeTypeMemFree,
          [=](cudaStream_t stream) { return cudaFreeAsync(pointer, stream); }};
}

NodeRecipe event_recipe(cudaGraphNodeType type, cudaEvent_t event) {
  return {type, [=](cudaStream_t) {
            if (!device.events.contains(event)) return cudaErrorInvalidValue;
            device.graphs.recording->run = [=](cudaStream_t stream) {
              return type == cudaGraphNodeTypeEventRecord ? cudaEventRecord(event, stream)
                                                          : cudaStreamWaitEvent(stream, event);
            };
            return cudaSuccess;
          }};
}

NodeRecipe recipe(cudaGraph_t handle) {
  return {cudaGraphNodeTypeGraph, [=](cudaStream_t) {
            const Graph* child = find_graph(handle);
            if (child == nullptr) return cudaErrorInvalidValue;
            device.graphs.recording->run = [copy = *child](cudaStream_t stream) {
              return run_graph(copy, *resolve_stream(stream));
            };
            return check_can_copy(*child);
          }};
}

NodeRecipe recipe(cudaGraphNodeParams* work) {
  switch (work != nullptr ? work->type : cudaGraphNodeTypeEmpty) {
    case cudaGraphNodeTypeKernel:
      return recipe(&work->kernel);
    case cudaGraphNodeTypeMemcpy:
      return recipe(&work->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
      return recipe(&work->memset);
    case cudaGraphNodeTypeHost:
      return recipe(&work->host);
    case cudaGraphNodeTypeGraph:
      return recipe(work->graph.graph);
    case cudaGraphNodeTypeWaitEvent:
    case cudaGraphNodeTypeEventRecord:
      return event_recipe(work->type, work->eventWait.event);
    case cudaGraphNodeTypeMemAlloc:
      return recipe(&work->alloc);
    case cudaGraphNodeTypeMemFree:
      return free_recipe(work->free.dptr);
    default:
      return {cudaGraphNodeTypeEmpty, [](cudaStream_t) { return cudaSuccess; }};
  }
}

cudaError_t record_work(const NodeRecipe& wanted, NodeWork& result) {
  NodeWork work{wanted.type, "node", {}};
  device.graphs.recording = &work;
  const cudaError_t error = wanted.calls(nullptr);
  device.graphs.recording = nullptr;
  if (error == cudaSuccess) result = std::move(work);
  return error;
}

cudaError_t add_node(cudaGraphNode_t* node, cudaGraph_t handle, const cudaGraphNode_t* after,
                     std::size_t count, const NodeRecipe& wanted) {
  return runtime_call([&] {
    Graph* graph = find_graph(handle);
    if (node == nullptr || graph == nullptr || check_nodes(*graph, after, count) != cudaSuccess)
      return cudaErrorInvalidValue;
    GraphNode added{{wanted.type, {}, {}}, {after, after + count}};
    const cudaError_t error = record_work(wanted, added.work);
    if (error == cudaSuccess)
      graph->emplace(*node = device.graphs.new_handle<cudaGraphNode_t>(), std::move(added));
    return error;
  });
}

/// In the executable graph, if there is one.
cudaError_t change_node(const cudaGraphExec_t* exec, cudaGraphNode_t node,
                        const NodeRecipe& wanted) {
  return runtime_call([&] {
    Graph* graph = find_graph_of(node);
    if (graph != nullptr && exec != nullptr) {
      ExecutableGraph* executable = find_executable(*exec);
      graph = executable != nullptr ? &executable->graph : nullptr;
    }
    if (graph == nullptr) return cudaErrorInvalidValue;
    if (!graph->contains(node) || graph->at(node).work.type != wanted.type)
      return refuse_handle("node of this kind in this graph");
    return record_work(wanted, graph->at(node).work);
  });
}

}  // namespace
}  // namespace sim

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             const cudaGraphEdgeData*, size_t count, cudaGraphNodeParams* work) {
  return sim::add_node(node, graph, after, count, sim::recipe(work));
}
cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* work) {
  return sim::change_node(nullptr, node, sim::recipe(work));
}
cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       cudaGraphNodeParams* work) {
  return sim::change_node(&exec, node, sim::recipe(work));
}

cudaError_t cudaGraphAddEmptyNode(GPULAB_SIM_NEW_NODE) {
  return cudaGraphAddNode(node, graph, after, nullptr, count, nullptr);
}
cudaError_t cudaGraphAddChildGraphNode(GPULAB_SIM_NEW_NODE, cudaGraph_t child) {
  return sim::add_node(node, graph, after, count, sim::recipe(child));
}
cudaError_t cudaGraphAddEventRecordNode(GPULAB_SIM_NEW_NODE, cudaEvent_t event) {
  return sim::add_node(node, graph, after, count,
                       sim::event_recipe(cudaGraphNodeTypeEventRecord, event));
}
cudaError_t cudaGraphAddEventWaitNode(GPULAB_SIM_NEW_NODE, cudaEvent_t event) {
  return sim::add_node(node, graph, after, count,
                       sim::event_recipe(cudaGraphNodeTypeWaitEvent, event));
}
cudaError_t cudaGraphAddMemAllocNode(GPULAB_SIM_NEW_NODE, cudaMemAllocNodeParams* work) {
  return sim::add_node(node, graph, after, count, sim::recipe(work));
}
cudaError_t cudaGraphAddMemFreeNode(GPULAB_SIM_NEW_NODE, void* pointer) {
  return sim::add_node(node, graph, after, count, sim::free_recipe(pointer));
}

#define SIM_NODE(kind, form, arguments, ...)                                                       \
  cudaError_t cudaGraphAdd##kind##Node##form(GPULAB_SIM_NEW_NODE, __VA_ARGS__) {                   \
    return sim::add_node(node, graph, after, count, sim::recipe arguments);                        \
  }                                                                                                \
  cudaError_t cudaGraph##kind##NodeSetParams##form(cudaGraphNode_t node, __VA_ARGS__) {            \
    return sim::change_node(nullptr, node, sim::recipe arguments);                                 \
  }                                                                                                \
  cudaError_t cudaGraphExec##kind##NodeSetParams##form(cudaGraphExec_t exec, cudaGraphNode_t node, \
                                                       __VA_ARGS__) {                              \
    return sim::change_node(&exec, node, sim::recipe arguments);                                   \
  }
SIM_NODE(Kernel, , (work), const cudaKernelNodeParams* work)
SIM_NODE(Memset, , (work), const cudaMemsetParams* work)
SIM_NODE(Host, , (work), const cudaHostNodeParams* work)
SIM_NODE(Memcpy, , (work), const cudaMemcpy3DParms* work)
SIM_NODE(Memcpy, 1D, (to, from, bytes, direction), void* to, const void* from, size_t bytes,
         cudaMemcpyKind direction)
