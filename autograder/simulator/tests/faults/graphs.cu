// clang-format off
// Graphs with a missing edge, and calls that a capture does not allow.
#include <cublas_v2.h>
#include "cases.cuh"

__managed__ int data[2];
__global__ void set(int* to) { *to = 1; }
__global__ void bump(int* to) { *to += 1; }
static cudaStream_t stream, other;
static cudaEvent_t event;

static void begin() {
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaEventCreate(&event);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
}
static void wait_for(cudaStream_t first, cudaStream_t then) {
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(then, event);
}
static cudaGraphExec_t launch(cudaGraph_t graph = nullptr) {
  cudaGraphExec_t exec = nullptr;
  if (graph == nullptr) cudaStreamEndCapture(stream, &graph);  // FAULT unjoined: invalid-launch "joined it again"
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  return exec;
}

CASE(missing_edge) {
  int* pointer = data;
  void* arguments[] = {&pointer};
  const cudaKernelNodeParams work = {reinterpret_cast<void*>(bump), 1, 1, 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t root, node;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&root, graph, nullptr, 0, &work);
  cudaGraphAddKernelNode(&node, graph, &root, 1, &work);
  cudaGraphAddKernelNode(&node, graph, &root, 1, &work);  // FAULT missing_edge: race "no path of edges"
  launch(graph);
}
CASE(late_join) {
  static int result;
  begin();
  wait_for(stream, other);
  cudaMemcpyAsync(&result, data, sizeof result, cudaMemcpyDefault, other);  // FAULT late_join: race "cudaMemcpyAsync in a graph"
  set<<<1, 1, 0, stream>>>(data);
  wait_for(other, stream);
  launch();
}
CASE(no_wait) {
  begin();
  set<<<1, 1, 0, stream>>>(data);
  launch();
  printf("%d\n", data[0]);  // FAULT no_wait: race "the host reads it"
}
CASE(unjoined) {
  begin();
  wait_for(stream, other);
  set<<<1, 1, 0, other>>>(data);
  launch();
}
CASE(default_stream) {
  begin();
  set<<<1, 1>>>(data);  // FAULT default_stream: invalid-launch "cudaErrorStreamCaptureImplicit"
  launch();
}
CASE(synchronise) {
  begin();
  cudaDeviceSynchronize();  // FAULT synchronise: invalid-launch "cudaDeviceSynchronize is not allowed"
  launch();
}
CASE(allocate) {
  int* pointer;
  begin();
  cudaMalloc(&pointer, 4);  // FAULT allocate: invalid-launch "cudaMalloc is not allowed"
  launch();
}
CASE(timing) {
  begin();
  cudaEventRecord(event, stream);
  launch();
  cudaEventSynchronize(event);  // FAULT timing: invalid-launch "last recorded in a capture"
}
CASE(freed_before_launch) {
  int* pointer;
  cudaMalloc(&pointer, 4);
  begin();
  cudaMemsetAsync(pointer, 0, 4, stream);  // FAULT freed_before_launch: use-after-free
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaFree(pointer);
  launch(graph);
}
CASE(never_freed) {
  int* pointer;
  begin();
  cudaMallocAsync(&pointer, 4, stream);
  cudaGraphLaunch(launch(), stream);  // FAULT never_freed: invalid-launch "launched again"
}
CASE(node_of_destroyed_graph) {
  const cudaMemsetParams fill = {data, 0, 0, 4, 2, 1};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill);
  cudaGraphExec_t exec = launch(graph);
  cudaGraphDestroy(graph);
  cudaGraphExecMemsetNodeSetParams(exec, node, &fill);  // FAULT node_of_destroyed_graph: invalid-launch "live graph"
}
CASE(no_height) {
  const cudaMemsetParams fill = {data, 0, 0, 4, 2};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill);  // FAULT no_height: invalid-copy "height of 0"
}
CASE(no_host_function) {
  begin();
  cudaLaunchHostFunc(stream, nullptr, nullptr);  // FAULT no_host_function: invalid-launch "null pointer"
  launch();
}
CASE(library) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  begin();
  cublasSetStream(handle, stream);
  const float factor = 2;
  cublasSscal(handle, 1, &factor, reinterpret_cast<float*>(data), 1);  // FAULT library: unsupported "stream capture"
}
