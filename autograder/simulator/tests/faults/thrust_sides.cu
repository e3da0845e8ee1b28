// Thrust's algorithms on the wrong side, or given what belongs to the other one.
// clang-format off
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

#include "cases.cuh"

#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

template <class F> void on_device(F body) {
  const Array<int> values(4);
  thrust::for_each(thrust::device, values.data(), values.data() + 4, body);
}

int helper(int x) { return x + 1; }
__global__ void kernel(int* out) { *out = helper(1); }  // FAULT in_kernel: invalid-launch "`helper`"
CASE(in_kernel) { const Array<int> out(1); kernel<<<1, 1>>>(out.data()); }
CASE(lambda) { on_device([](int& x) { x = 1; }); }  // FAULT lambda: invalid-launch "a lambda runs on the device"
CASE(in_lambda) { on_device([] BOTH(int& x) { x = helper(x); }); }  // FAULT in_lambda: invalid-launch "`helper`"
CASE(random) { on_device([] BOTH(int& x) { x = rand(); }); }  // FAULT random: invalid-launch "`rand`"
struct Clear { void operator()(int& x) const { x = 0; } };
CASE(functor) { thrust::device_vector<int> v(4); thrust::for_each(v.begin(), v.end(), Clear{}); }  // FAULT functor: invalid-launch "`operator()`"
BOTH void clear(int& x) { x = 0; }
void use_function(const Array<int>& v) { thrust::for_each(thrust::device, v.data(), v.data() + 4, clear); }  // FAULT function: host-pointer
CASE(function) { use_function(Array<int>(4)); }

CASE(reference) { int step = 2; on_device([&] __device__(int& x) { x += step; }); }  // FAULT reference: host-pointer "thrust::for_each"
struct AddTo { int* total; BOTH void operator()(int x) const { *total = x; } };  // FAULT stack: host-pointer
CASE(stack) { int total = 0; on_device(AddTo{&total}); }
CASE(heap) {
  const std::vector<int> table(4);
  on_device([p = table.data()] __device__(int& x) { x = p[x]; });  // FAULT heap: host-pointer
}
int host_step = 2;
CASE(global) { on_device([] __device__(int& x) { x += host_step; }); }  // FAULT global: host-pointer

struct Set { BOTH void operator()(int& x) const { x = 1; } };  // FAULT no_policy: device-pointer
CASE(no_policy) { const Array<int> v(4); thrust::for_each(v.data(), v.data() + 4, Set{}); }
CASE(host_policy) { const Array<int> v(4); thrust::fill(thrust::host, v.data(), v.data() + 4, 1); }  // FAULT host_policy: device-pointer "thrust::device"
CASE(sequential) { const Array<int> v(4); thrust::fill(thrust::seq, v.data(), v.data() + 4, 1); }  // FAULT sequential: device-pointer
CASE(host_array) { int v[4]; thrust::fill(thrust::device, v, v + 4, 1); }  // FAULT host_array: host-pointer
CASE(device_lambda) { int v[4]; thrust::for_each(v, v + 4, [] __device__(int& x) { x = 1; }); }  // FAULT device_lambda: invalid-launch "runs on the host"
