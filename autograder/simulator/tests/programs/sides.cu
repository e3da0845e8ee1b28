// Code that looks as if it ran on the wrong side, and that nvcc accepts.
#include <algorithm>
#include <array>
#include <new>
#include <string>
#include <type_traits>

#include "checks.cuh"

struct Point {
  int x = 0;
  Point() = default;
  constexpr explicit Point(int value) : x{value} {}
  constexpr Point operator+(Point other) const { return Point(x + other.x); }
  __device__ int doubled() const;
  int on_host() const { return x; }
};
__device__ int Point::doubled() const { return 2 * x; }

template <class T>
requires requires(T value) { value + value; }
__device__ __host__ T sum(T a, T b) { return a + b; }

struct Generator {
  int next = [] { return 4; }();
  __device__ int operator()() const { return next; }
};
__device__ int draw(const Generator& rand) { return rand(); }

template <class T>
__device__ int length(T value) {
  if constexpr (std::is_same_v<T, std::string>) return std::string(value).size();
  return std::is_class_v<decltype(std::vector<T>())> ? 1 : 0;
}

struct Empty {
  __device__ Empty() {}  // NOLINT(modernize-use-equals-default)
  int value;
};
__device__ Empty empty;

__global__ void allowed(int* out) {
  const auto inner = [](int x) { return x + 1; };
  const int cout = 1;
  const std::array<int, 2> pair = {std::min(1, 2), cout << 1};
  empty.value = pair[1];
  *out = inner(sum(Point(1), Point()).doubled()) + draw({}) + length(1) + empty.value;
}

static void functions() {
  const Array<int> out(1);
  allowed<<<1, 1>>>(out.data());
  constexpr auto square = [](int x) { return x * x; };
  static_assert([] { return 2; }() == 2);
  const int first(1), others[]{square(3)};  // NOLINT(readability-isolate-declaration)
  EXPECT(out.at(0) == first + others[0] && sum(Point(1), Point(2)).on_host() == 3);
}

// The host converts a kernel's arguments, and works out their defaults.
struct Span {
  Span(int* first) : data(first) {}  // NOLINT(google-explicit-constructor)
  int* data;
};
static int default_value() { return 5; }
template <class T>
__global__ void store(Span span, T value, int extra = default_value()) {
  *span.data = value + extra;
}

static void arguments() {
  const Array<int> out(1);
  store<<<1, 1>>>(out.data(), 2);
  EXPECT(out.at(0) == 7);
}

struct Shape {
  __host__ __device__ virtual int corners() const { return 0; }
};
struct Triangle : Shape {
  __host__ __device__ int corners() const override { return 3; }
};
struct Square : Shape {
  int side = 2;
  __host__ __device__ int corners() const override { return 4; }
};
__global__ void build(void* place) { new (place) Triangle; }
__global__ void count_corners(const Shape* shape, const Square* square, int* out) {
  *out = shape->corners() + square->side;
}

static void virtual_functions() {
  const Array<int> out(1);
  const Array<char> place(sizeof(Triangle));
  const Array<char> copied(sizeof(Square));
  const Triangle on_host;
  const Square square;
  cudaMemcpy(copied.data(), &square, sizeof square, cudaMemcpyHostToDevice);
  build<<<1, 1>>>(place.data());
  count_corners<<<1, 1>>>(reinterpret_cast<Shape*>(place.data()),
                          reinterpret_cast<Square*>(copied.data()), out.data());
  EXPECT(out.at(0) == on_host.corners() + 2);
}

using Function = int (*)(int);
__host__ __device__ int negated(int x) { return -x; }
__host__ __device__ int next(int x) { return x + 1; }
__device__ Function negated_on_device = negated;
__global__ void apply(Function function, int* value) { *value = function(*value); }
template <Function F>
__global__ void apply_fixed(int* value) {
  *value = F(*value);
}

static void function_pointers() {
  const Array<int> value(1, 2);
  Function function = negated;
  EXPECT(function(1) == -1);
  cudaMemcpyFromSymbol(&function, negated_on_device, sizeof function);
  apply<<<1, 1>>>(function, value.data());
  constexpr Function fixed = next;
  apply_fixed<fixed><<<1, 1>>>(value.data());
  EXPECT(value.at(0) == -1);
}

template <class T, int N = 2>
__constant__ T weights[N];
template <class T>
__device__ T total = T(1);
template <>
__device__ short total<short> = 10;
__constant__ const int rows = 3;
__device__ const float scale = 0.5F;

template <class T>
__global__ void weigh() {
  const T local[rows] = {weights<T>[1]};
  total<T> += local[0] + total<short>;
}

static void variables() {
  const float values[2] = {1, 2};
  cudaMemcpyToSymbol(weights<float>, values, sizeof values);
  weigh<float><<<1, 1>>>();
  weigh<int><<<1, 1>>>();
  float real = 0;
  int whole = 0;
  cudaMemcpyFromSymbol(&real, total<float>, sizeof real);
  cudaMemcpyFromSymbol(&whole, total<int>, sizeof whole);
  EXPECT(real == 13 && whole == 11);
  cudaMemcpyFromSymbol(&real, scale, sizeof real);
  cudaMemcpyFromSymbol(&whole, rows, sizeof whole);
  EXPECT(real == 0.5F && whole == 3);
}

int main() {
  functions();
  arguments();
  virtual_functions();
  function_pointers();
  variables();
  return finish();
}
