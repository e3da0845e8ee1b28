// CUB's algorithms for the whole device, without Thrust. thrust.cu has them with it.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <climits>
#include <cmath>
#include <cub/cub.cuh>

#include "library_checks.cuh"

/// Asks for the size of the scratch memory, and calls again with that much.
template <class Algorithm>
void call_twice(Algorithm algorithm, int line) {
  void* scratch = nullptr;
  size_t bytes = 0;
  ok(algorithm(scratch, bytes), line);
  ok(cudaMalloc(&scratch, bytes), line);
  ok(algorithm(scratch, bytes), line);
  ok(cudaDeviceSynchronize(), line);
  ok(cudaFree(scratch), line);
}
#define RUN(name, ...)                                                                             \
  call_twice([&](void* scratch, size_t& bytes) { return cub::name(scratch, bytes, __VA_ARGS__); }, \
             __LINE__)

template <class T>
T* at(const OnDevice<T>& array) {
  return array;
}

struct IsOdd {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};
struct Square {
  __device__ int operator()(int x) const { return x * x; }
};

void reductions() {
  const OnDevice<int> in = {3, 9, -2, 9, -2, 4};
  const OnDevice<int> out = {0, 0, 0, 0, 0, 0};
  cudaStream_t stream = nullptr;
  ok(cudaStreamCreate(&stream));
  RUN(DeviceReduce::Sum, at(in), at(out), 6, stream);
  ok(cudaStreamDestroy(stream));
  RUN(DeviceReduce::Min, at(in), at(out) + 1, 0);
  RUN(DeviceReduce::Reduce, at(in), at(out) + 2, 3, cuda::std::multiplies<>{}, 2);
  RUN(DeviceReduce::TransformReduce, at(in), at(out) + 3, 3, cuda::std::plus<>{}, Square{}, 1);
  RUN(DeviceReduce::ArgMax, at(in), at(out) + 4, at(out) + 5, 6);
  expect(out.holds({21, INT_MAX, -108, 95, 9, 1}));

  const OnDevice<int> offsets = {0, 1, 1, 6};
  RUN(DeviceSegmentedReduce::Sum, at(in), at(out), 3, at(offsets), at(offsets) + 1);
  RUN(DeviceSegmentedReduce::Max, at(in), at(out) + 3, 3, at(offsets), at(offsets) + 1);
  expect(out.holds({3, 0, 18, 3, INT_MIN, 9}));
  auto* pairs = reinterpret_cast<cub::KeyValuePair<int, int>*>(at(out));
  RUN(DeviceSegmentedReduce::ArgMin, at(in), pairs, 3, at(offsets), at(offsets) + 1);
  expect(out.holds({0, 3, 1, INT_MAX, 1, -2}));

  const OnDevice<unsigned char> small = {200, 200, 200, 7, 9, 9};
  RUN(DeviceReduce::Sum, at(small), at(out), 3);
  RUN(DeviceScan::InclusiveSum, at(small), at(out) + 1, 5);
  expect(out.holds({600, 200, 400, 600, 607, 616}));
  const OnDevice<int> keys = {0, 0, 0, 0};
  RUN(DeviceRunLengthEncode::Encode, at(small), at(keys), at(out), at(keys) + 3, 6);
  RUN(DeviceReduce::ReduceByKey, at(small), at(keys), at(in), at(out) + 3, at(keys) + 3,
      cuda::maximum<>{}, 6);
  expect(keys.holds({200, 7, 9, 3}) && out.holds({3, 1, 2, 9, 9, 4}));
}

template <class T>
void extremes(float largest) {
  const OnDevice<T> in = {-3, -2, 5, 4};
  const OnDevice<T> out = {0, 0, 0};
  RUN(DeviceReduce::Max, at(in), at(out), 2);
  RUN(DeviceReduce::Min, at(in) + 2, at(out) + 1, 2);
  RUN(DeviceReduce::Min, at(in), at(out) + 2, 0);
  expect(out.holds({-2, 4, largest}));
}

// Added one by one, these would be wrong in the fourth digit.
void long_sums() {
  std::vector<float> values(50000, 0.1F);
  float* data = nullptr;
  ok(cudaMalloc(&data, (values.size() + 1) * sizeof(float)));
  ok(cudaMemcpy(data, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  RUN(DeviceReduce::Sum, data, data + values.size(), values.size());
  RUN(DeviceScan::ExclusiveSum, data, values.size());
  ok(cudaMemcpy(values.data(), data + values.size() - 1, 8, cudaMemcpyDeviceToHost));
  expect(std::abs(values[0] - 4999.9) < 0.07 && std::abs(values[1] - 5000) < 0.01);
  ok(cudaFree(data));
}

void scans_and_selections() {
  const OnDevice<int> in = {3, 3, 8, 5, 2};
  const OnDevice<int> out = {0, 0, 0, 0, 0};
  RUN(DeviceScan::ExclusiveSum, at(in), at(out), 5);
  expect(out.holds({0, 3, 6, 14, 19}));
  RUN(DeviceScan::ExclusiveScan, at(in), at(out), cuda::minimum<>{}, 7, 5);
  expect(out.holds({7, 3, 3, 3, 3}));
  RUN(DeviceScan::InclusiveScan, at(in), at(out), cuda::maximum<>{}, 5);
  expect(out.holds({3, 3, 8, 8, 8}));

  const OnDevice<int> counts = {0, 0, 0, 0};
  const OnDevice<char> flags = {0, 0, 1, 0, 1};
  RUN(DeviceSelect::If, at(in), at(out), at(counts), 5, IsOdd{});
  RUN(DeviceSelect::Flagged, at(in), at(flags), at(out) + 3, at(counts) + 1, 5);
  expect(out.holds({3, 3, 5, 8, 2}));
  RUN(DevicePartition::If, at(in), at(out), at(counts) + 2, 5, IsOdd{});
  expect(out.holds({3, 3, 5, 2, 8}));
  RUN(DeviceSelect::Unique, at(in), at(out), at(counts) + 3, 5);
  expect(out.holds({3, 8, 5, 2, 8}) && counts.holds({3, 2, 3, 4}));
}

void sorts() {
  const OnDevice<float> keys = {2, 0.0F, -7, -0.0F, -1};
  const OnDevice<float> sorted = {0, 0, 0, 0, 0};
  const OnDevice<int> values = {0, 1, 2, 3, -4};
  const OnDevice<int> moved = {0, 0, 0, 0, 0};
  RUN(DeviceRadixSort::SortPairs, at(keys), at(sorted), at(values), at(moved), 5);
  expect(sorted.holds({-7, -1, 0, 0, 2}) && moved.holds({2, -4, 1, 3, 0}));
  RUN(DeviceRadixSort::SortKeysDescending, at(values), at(moved), 5, 1, 2);
  expect(moved.holds({2, 3, 0, 1, -4}));
  cub::DoubleBuffer<int> buffers(moved, values);
  RUN(DeviceRadixSort::SortKeys, buffers, 5);
  expect((buffers.Current() == moved ? moved : values).holds({-4, 0, 1, 2, 3}));
}

void histograms() {
  const OnDevice<float> samples = {-1, 0, 1.9F, 2, 5.5F, 6, 2.5F, 3};
  const OnDevice<int> bins = {9, 9, 9};
  RUN(DeviceHistogram::HistogramEven, at(samples), at(bins), 4, 0.0F, 6.0F, 8);
  expect(bins.holds({2, 3, 1}));
  const OnDevice<float> edges = {-1, 2, 2.5F, 6};
  RUN(DeviceHistogram::HistogramRange, at(samples), at(bins), 4, at(edges), 8);
  expect(bins.holds({3, 1, 3}));
  const OnDevice<unsigned char> image = {0, 85, 86, 1, 170, 171, 255, 1};
  RUN(DeviceHistogram::HistogramEven, at(image), at(bins), 4, 0, 256, 3, 2, 4);
  expect(bins.holds({2, 2, 2}));
}

// CUDA 13 has dropped these names.
void older_names() {
#if defined(GPULAB_SIMULATOR) || CUB_VERSION < 300000
  using Counting = cub::CountingInputIterator<int>;
  const cub::TransformInputIterator<int, Square, Counting> squares(Counting(1), Square{});
  const OnDevice<int> out = {0, 0, 0};
  RUN(DeviceScan::InclusiveScan, squares + 1, at(out), cub::Sum(), 3);
  expect(out.holds({4, 13, 29}));
#endif
}

int main() {
  reductions();
  extremes<half>(65504);
  extremes<nv_bfloat16>(0x1.fep127F);
  long_sums();
  scans_and_selections();
  sorts();
  histograms();
  older_names();
  allow_refusals();
  const OnDevice<int> array = {1, 2};
  size_t bytes = 0;
  expect_status(cub::DeviceScan::InclusiveSum(at(array), bytes, at(array), 2),
                cudaErrorInvalidValue);
  return verdict();
}
