// Host code on the device, and device code on the host.
// clang-format off
#include <algorithm>
#include <iostream>

#include "cases.cuh"
#include "sides.cuh"

template <class F> __global__ void run(F body) { body(); }
__managed__ int result;

struct View {
  int first;
  int at(int i) const { return first + i; }  // FAULT member: invalid-launch "`at` runs on the device"
  View operator+(View other) const noexcept { return {first + other.first}; }
  explicit operator int() const;
  template <class T> static auto twice(T x) -> decltype(x + x) { return x + x; }
};
View::operator int() const { return first; }
CASE(member) { run<<<1, 1>>>([] __device__ { result = View{1}.at(2); }); }
CASE(plus) { run<<<1, 1>>>([] __device__ { result = (View{1} + View{2}).first; }); }  // FAULT plus: invalid-launch "`operator+`"
CASE(conversion) { run<<<1, 1>>>([] __device__ { result = int(View{1}); }); }  // FAULT conversion: invalid-launch "`operator int`"
CASE(member_template) { run<<<1, 1>>>([] __device__ { result = View::twice(2); }); }  // FAULT member_template: invalid-launch "`twice`"
struct Pair { int a, b; Pair(int x, int y) : a{x}, b{y} {} };
CASE(constructor) { run<<<1, 1>>>([] __device__ { result = Pair(1, 2).b; }); }  // FAULT constructor: invalid-launch "`Pair`"
CASE(header) { run<<<1, 1>>>([] __device__ { result = from_header(1); }); }  // FAULT header: invalid-launch "`from_header`"
CASE(lambda) { run<<<1, 1>>>([] { result = 1; }); }  // FAULT lambda: invalid-launch "a lambda runs on the device"
const auto cubed = [](int x) { return x * x * x; };
CASE(global_lambda) { run<<<1, 1>>>([] __device__ { result = cubed(result); }); }  // FAULT global_lambda: invalid-launch "a lambda"
__device__ float halved(float x) { return x / 2; }
__host__ int halved(int x) { return x / 2; }  // FAULT overload: invalid-launch "`halved`"
CASE(overload) { run<<<1, 1>>>([] __device__ { result = halved(2); }); }
CASE(on_host) { result = static_cast<int>(halved(2.0F)); }  // FAULT on_host: invalid-launch "`halved` runs on the host"

__global__ void prints(int n) {
  if (n < 0) std::cout << n;  // FAULT stream: invalid-launch "`std::cout`"
}
CASE(stream) { prints<<<1, 1>>>(1); }
CASE(vector) { run<<<1, 1>>>([] __device__ { const std::vector<int> v(2); result = v[0]; }); }  // FAULT vector: invalid-launch "`std::vector`"
CASE(sort) { run<<<1, 1>>>([] __device__ { int v[] = {2, 1}; std::sort(v, v + 2); }); }  // FAULT sort: invalid-launch "`std::sort`"
using std::string;
CASE(text) { run<<<1, 1>>>([] __device__ { const string s = "a"; result = s.empty(); }); }  // FAULT text: invalid-launch "`string`"
__host__ __device__ int noise(int scale) {
  if (scale > 0) {
    return scale * rand();  // FAULT random: invalid-launch "`rand`"
  }
  return 0;
}
CASE(random) { run<<<1, 1>>>([] __device__ { result = noise(2); }); }

struct Animal { __host__ __device__ virtual int legs() const { return 0; } };
struct Bird : Animal { __host__ __device__ int legs() const override { return 2; } };
__global__ void count_legs(const Animal* animal) { result = animal->legs(); }  // FAULT copied_object: host-pointer "virtual"
CASE(copied_object) {
  const Array<char> place(sizeof(Bird));
  Bird bird;
  cudaMemcpy(place.data(), &bird, sizeof bird, cudaMemcpyHostToDevice);
  count_legs<<<1, 1>>>(reinterpret_cast<Bird*>(place.data()));
}
__managed__ Animal* pet;
__global__ void count_pet() { result = pet->legs(); }  // FAULT managed_object: host-pointer "virtual"
CASE(managed_object) {
  char* place = nullptr;
  cudaMallocManaged(&place, sizeof(Bird));
  pet = new (place) Bird;
  count_pet<<<1, 1>>>();
}

__host__ __device__ int negated(int x) { return -x; }
__global__ void apply(int (*function)(int)) { result = function(1); }  // FAULT function_pointer: host-pointer "a pointer that the host took"
CASE(function_pointer) { apply<<<1, 1>>>(negated); }
struct Step { int start; int (*function)(int); };
__global__ void take(Step step) { result = step.function(step.start); }  // FAULT pointer_in_struct: host-pointer
CASE(pointer_in_struct) { const Step step{1, &negated}; take<<<1, 1>>>(step); }
