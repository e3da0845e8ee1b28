// Memory that a graph allocates. Its address is fixed with the node, and it counts as freed until a
// launch reaches that node.
#include "api/calls.hpp"
#include "api/stream_accesses.hpp"
#include "graphs/capture.hpp"

#include "device.hpp"

namespace sim {
namespace {

std::size_t graph_memory_in_use() {
  std::size_t bytes = 0;
  for (const Allocation* memory : device.arena.live())
    bytes += memory->owned_by_graph ? memory->capacity : 0;
  return bytes;
}

cudaError_t run_allocation(Allocation& memory, Stream& stream) {
  if (!device.arena.revive(memory)) return cudaErrorMemoryAllocation;
  Graphs& graphs = device.graphs;
  graphs.memory_held = std::max(graphs.memory_held, graph_memory_in_use());
  graphs.most_memory = std::max(graphs.most_memory, graphs.memory_held);
  claim_in_stream(memory, stream, "cudaMallocAsync", memory.label.site, Ends::Later);
  return cudaSuccess;
}

}  // namespace

cudaError_t capture_allocation(const Stream& stream, Allocation& memory) {
  memory.owned_by_graph = true;
  device.arena.free(memory, memory.label.site);
  const auto run = [&memory](cudaStream_t in) {
    return run_allocation(memory, *resolve_stream(in));
  };
  return capture(stream, {cudaGraphNodeTypeMemAlloc, "cudaMallocAsync", run, &memory});
}

cudaError_t capture_free(const Stream& stream, void* pointer) {
  Allocation* memory = device.arena.find(address_of(pointer));
  if (memory == nullptr || !memory->owned_by_graph) {
    return refuse(Kind::InvalidLaunch, "a graph is to free memory that no graph allocates",
                  "It would do so in every launch. Free the memory outside the graph.");
  }
  const auto run = [pointer](cudaStream_t in) { return cudaFreeAsync(pointer, in); };
  return capture(stream, {cudaGraphNodeTypeMemFree, "cudaFreeAsync", run, memory});
}

}  // namespace sim

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void* value) {
  const bool high =
      attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
  const sim::Graphs& graphs = sim::device.graphs;
  *static_cast<std::uint64_t*>(value) = high ? graphs.most_memory : graphs.memory_held;
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  sim::device.graphs.memory_held = sim::graph_memory_in_use();
  return cudaSetDevice(device);
}
