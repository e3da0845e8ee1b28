// Host code and device code side by side in a program that uses Thrust.
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include "checks.cuh"

#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

inline int negated_on_host(int x) { return -x; }
BOTH int negated(int x) {
#ifdef __CUDA_ARCH__
  return -x;
#else
  return negated_on_host(x);
#endif
}

__constant__ int unit = 1;

// Thrust copies it on the host.
struct Shift {
  int by[8] = {0, 2};
  Shift() = default;
  BOTH Shift(const Shift& other) { by[1] = other.by[1]; }
  BOTH int operator()(int x) const { return negated(x) + by[1] + 1; }
};

struct Descending {
  BOTH bool operator()(const int& a, const int& b) const { return a > b; }
};

struct Halve {
  int operator()(int x) const { return x / 2; }
};

int main() {
  thrust::device_vector<int> values(100);
  thrust::sequence(thrust::device, values.begin(), values.end());
  thrust::transform(values.begin(), values.end(), values.begin(), Shift{});
  thrust::sort(values.begin(), values.end(), Descending{});
  const int wanted = 1;
  EXPECT(thrust::lower_bound(values.begin(), values.end(), wanted, Descending{}) ==
         values.begin() + 2);
  EXPECT(thrust::count_if(values.begin(), values.end(),
                          [=] __device__(int x) { return x > wanted * unit; }) == 2);

  const auto shifted = thrust::make_transform_iterator(values.begin(), Shift{});
  EXPECT(thrust::max_element(shifted, shifted + 100) - shifted == 99);

  thrust::host_vector<int> host = values;
  int calls = 0;
  const auto count = [&](int x) { return x + ++calls; };
  thrust::transform(host.begin(), host.end(), host.begin(), count);
  thrust::transform(thrust::host, host.data(), host.data() + 2, host.data(), count);
  thrust::transform(thrust::seq, host.data(), host.data() + 2, host.data(), count);
  EXPECT(calls == 104 && host[0] == 208);

  const auto halves = thrust::make_transform_iterator(host.begin(), Halve{});
  thrust::copy(halves, halves + 2, values.begin());
  const thrust::device_vector<int> built(halves, halves + 2);
  EXPECT(values[0] == 104 && built[0] == 104);

  const Array<float> keys(5, 4, -1);
  thrust::sort(thrust::device, keys.data(), keys.data() + 5);
  EXPECT(keys.at(0) == 0 && keys.at(4) == 4);
  return finish();
}
