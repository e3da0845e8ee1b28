// Graphs, captured and built by hand.
#include "checks.cuh"

__global__ void add(int* to, int amount) { to[threadIdx.x] += amount; }
__global__ void sum(int* to, const int* a, const int* b) {
  to[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
struct Amounts {
  int each[4];
};
template <class T>
__global__ void add_each(T* to, Amounts amounts) {
  to[threadIdx.x] += amounts.each[threadIdx.x];
}

cudaStream_t stream, other;

template <class Calls>
cudaGraph_t captured(Calls calls, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
  cudaGraph_t graph = nullptr;
  EXPECT(cudaStreamBeginCapture(stream, mode) == cudaSuccess);
  calls();
  EXPECT(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  return graph;
}

cudaGraphExec_t instantiated(cudaGraph_t graph, unsigned long long flags = 0) {
  cudaGraphExec_t exec = nullptr;
  EXPECT(cudaGraphInstantiate(&exec, graph, flags) == cudaSuccess);
  return exec;
}

void wait_for(cudaStream_t first, cudaStream_t then) {
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, first);
  EXPECT(cudaStreamWaitEvent(then, event) == cudaSuccess);
  cudaEventDestroy(event);
}

void fork_and_join() {
  const Array<int> a(4), b(4), c(4);
  int* pinned = nullptr;
  cudaMallocHost(&pinned, 2 * sizeof(int));
  pinned[1] = 0;
  cudaGraph_t graph = captured([&] {
    add<<<1, 4, 0, stream>>>(b.data(), 1);
    wait_for(stream, other);
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(other, &status);
    EXPECT(status == cudaStreamCaptureStatusActive);
    add_each<<<1, 4, 0, stream>>>(a.data(), Amounts{{1, 2, 3, 4}});
    add<<<1, 4, 0, other>>>(b.data(), 9);
    wait_for(other, stream);
    sum<<<1, 4, 0, stream>>>(c.data(), a.data(), b.data());
    cudaMemcpyAsync(pinned, c.data() + 3, sizeof(int), cudaMemcpyDeviceToHost, stream);
    const auto tally = [](void* data) { static_cast<int*>(data)[1] += *static_cast<int*>(data); };
    cudaLaunchHostFunc(stream, tally, pinned);
  });
  size_t nodes = 0, edges = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  EXPECT(nodes == 6 && edges == 6 && b.at(0) == 0);
  cudaGraphExec_t exec = instantiated(graph);
  cudaGraphDestroy(graph);
  // Launches of one executable graph take turns, even in different streams.
  for (cudaStream_t in : {stream, other, stream}) EXPECT(cudaGraphLaunch(exec, in) == cudaSuccess);
  EXPECT(c.at(0) == 33);  // the default stream waits for it
  EXPECT(pinned[1] == 14 + 28 + 42);
  EXPECT(cudaGraphExecDestroy(exec) == cudaSuccess);
  cudaFreeHost(pinned);
}

void by_hand() {
  const Array<int> data(4);
  int* pointer = data.data();
  int amount = 5, result = 0;
  void* arguments[] = {&pointer, &amount};
  const cudaKernelNodeParams launch = {reinterpret_cast<void*>(add), 1, 4, 0, arguments, nullptr};
  const cudaMemsetParams fill = {pointer, 0, 1000, 4, 4, 1};
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaGraph_t graph, clone;
  cudaGraphNode_t kernel, memset, empty, child, copy, mark, twin;
  cudaGraphCreate(&graph, 0);
  EXPECT(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &launch) == cudaSuccess);
  EXPECT(cudaGraphAddMemsetNode(&memset, graph, nullptr, 0, &fill) == cudaSuccess);
  EXPECT(cudaGraphAddDependencies(graph, &memset, &kernel, nullptr, 1) == cudaSuccess);
  cudaGraphAddEmptyNode(&empty, graph, &kernel, 1);
  cudaGraphAddChildGraphNode(&child, graph, &empty, 1,
                             captured([&] { add<<<1, 4, 0, stream>>>(pointer, 20); }));
  cudaGraphAddMemcpyNode1D(&copy, graph, &child, 1, &result, pointer + 3, 4, cudaMemcpyDefault);
  cudaGraphNodeParams record = {cudaGraphNodeTypeEventRecord};
  record.eventRecord.event = done;
  EXPECT(cudaGraphAddNode(&mark, graph, &copy, nullptr, 1, &record) == cudaSuccess);
  const auto outcome = [&](cudaGraphExec_t exec) {
    EXPECT(cudaGraphLaunch(exec, other) == cudaSuccess);
    cudaEventSynchronize(done);
    EXPECT(data.at(0) == result);
    return result;
  };

  cudaDeviceSynchronize();  // `other` does not wait for the copy that filled the array
  amount = 7;               // the node has a copy
  cudaGraphExec_t exec = instantiated(graph);
  EXPECT(outcome(exec) == 1025);
  cudaGraphExecKernelNodeSetParams(exec, kernel, &launch);
  EXPECT(outcome(exec) == 1027);
  cudaGraphNodeSetEnabled(exec, kernel, 0);
  EXPECT(outcome(exec) == 1020);

  cudaGraphClone(&clone, graph);
  EXPECT(cudaGraphNodeFindInClone(&twin, kernel, clone) == cudaSuccess && twin != kernel);
  amount = 9;
  cudaGraphKernelNodeSetParams(twin, &launch);
  EXPECT(outcome(instantiated(clone)) == 1029 && outcome(instantiated(graph)) == 1025);
  size_t roots = 1;
  cudaGraphGetRootNodes(graph, &twin, &roots);
  EXPECT(twin == memset);
}

void update() {
  const Array<int> data(4);
  const auto adding = [&](int amount, int times) {
    return captured([&] {
      for (int i = 0; i < times; ++i) add<<<1, 4, 0, stream>>>(data.data(), amount);
    });
  };
  cudaGraphExec_t exec = instantiated(adding(1, 2));
  cudaGraphExecUpdateResultInfo info;
  EXPECT(cudaGraphExecUpdate(exec, adding(10, 2), &info) == cudaSuccess);
  EXPECT(cudaGraphExecUpdate(exec, adding(100, 3), &info) == cudaErrorGraphExecUpdateFailure);
  EXPECT(info.result == cudaGraphExecUpdateErrorTopologyChanged);
  cudaGetLastError();
  cudaGraphLaunch(exec, nullptr);
  EXPECT(data.at(1) == 20);
}

void memory() {
  const Array<int> total(4);
  int *scratch = nullptr, *kept = nullptr;
  cudaGraph_t graph = captured([&] {
    cudaMallocAsync(&scratch, 16, stream);
    cudaMallocAsync(&kept, 16, stream);
    cudaMemsetAsync(scratch, 0, 16, stream);
    add<<<1, 4, 0, stream>>>(scratch, 3);
    sum<<<1, 4, 0, stream>>>(kept, scratch, total.data());
    cudaFreeAsync(scratch, stream);
    cudaMemcpyAsync(total.data(), kept, 16, cudaMemcpyDeviceToDevice, stream);
  });
  cudaGraphExec_t exec = instantiated(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
  for (int i = 0; i < 3; ++i) EXPECT(cudaGraphLaunch(exec, stream) == cudaSuccess);
  EXPECT(total.at(2) == 9);
  EXPECT(cudaFree(kept) == cudaSuccess);

  captured([&] { EXPECT(cudaMalloc(&kept, 4) == cudaSuccess); }, cudaStreamCaptureModeRelaxed);
  cudaFree(kept);
}

int main() {
  cudaStreamCreate(&stream);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  fork_and_join();
  by_hand();
  update();
  memory();
  return finish();
}
