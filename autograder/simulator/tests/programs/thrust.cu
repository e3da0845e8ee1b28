// Thrust's containers and algorithms, mixed with kernels.
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cuda/pipeline>
#include <cuda/std/atomic>

#include "checks.cuh"

struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

__global__ void fold(int* values) { values[threadIdx.x] = (99 - values[threadIdx.x]) / 2; }

__global__ void sort_pairs(int* values) {
  thrust::sort(thrust::seq, values + 2 * threadIdx.x, values + 2 * threadIdx.x + 2,
               thrust::greater<int>());
}

void with_cub() {
  thrust::device_vector<int> sums(4);
  const auto scan = [&](void* scratch, size_t& bytes) {
    cub::DeviceScan::InclusiveScan(scratch, bytes, thrust::counting_iterator<int>(1), sums.begin(),
                                   cuda::std::plus<>{}, 4);
  };
  size_t bytes = 0;
  scan(nullptr, bytes);
  thrust::device_vector<char> scratch(bytes);
  scan(thrust::raw_pointer_cast(scratch.data()), bytes);
  cub::DeviceReduce::Sum(thrust::raw_pointer_cast(scratch.data()), bytes, sums.begin() + 1,
                         sums.data(), 3);
  EXPECT(sums[0] == 19 && sums[3] == 10);
}

int main() {
  thrust::device_vector<int> keys(100);
  thrust::sequence(keys.begin(), keys.end());
  thrust::device_vector<float> values(keys.begin(), keys.end());
  int* raw = thrust::raw_pointer_cast(keys.data());
  fold<<<1, 100>>>(raw);
  thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
  EXPECT(keys[0] == 0 && values.front() == 98 &&
         *thrust::max_element(keys.begin(), keys.end()) == 49);
  keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
  keys[1] += 2;
  sort_pairs<<<1, 2>>>(raw);
  keys.push_back(7);
  const thrust::host_vector<int> host = keys;
  EXPECT(host.size() == 51 && host[0] == 3 && host[50] == 7);

  const Array<int> plain(8, 1);
  thrust::inclusive_scan(thrust::device, plain.data(), plain.data() + 8, plain.data());
  const thrust::device_ptr<int> wrapped(plain.data());
  EXPECT(thrust::transform_reduce(wrapped, wrapped + 3, Square(), 0, thrust::plus<int>()) == 14);
  EXPECT(thrust::inner_product(thrust::cuda::par.on(nullptr), wrapped, wrapped + 3,
                               thrust::counting_iterator<int>(0), 0) == 8);

  const int* table = plain.data();
  const thrust::device_ptr<int> extra = thrust::device_malloc<int>(4);
  thrust::transform(wrapped, wrapped + 4, extra, [=] __device__(int i) { return table[i]; });
  std::vector<int> back(4);
  thrust::copy(extra, extra + 4, back.begin());
  EXPECT(back[3] == 5 && thrust::count(extra, extra + 4, 2) == 1);
  thrust::device_free(extra);

  const Array<int> total(1);
  int* sum = total.data();
  thrust::for_each(wrapped, wrapped + 4, [=] __device__(int value) { atomicAdd(sum, value); });
  EXPECT(total.at(0) == 10);
  with_cub();
  return finish();
}
