// Beginners' slips get plain words, and other errors keep the compiler's.
#include "slips.hpp"

#include <doctest/doctest.h>

#include "simulate.hpp"

namespace {

/// What gpulab-simcc says of a source whose line 1 is `functions`, and whose line 2 has `call`.
std::string complaint_about(const std::string& functions, const std::string& call) {
  const Program program =
      Program::from_text(functions + "\nint main() { int* p = nullptr; " + call + " }");
  CHECK(program.build().status == 1);
  return program.build().output;
}

void check_slip(const std::string& functions, const std::string& call, const std::string& words) {
  const std::string output = complaint_about(functions, call);
  CHECK_MESSAGE(output.substr(0, output.find('\n')).find(words) != std::string::npos, output);
}

constexpr const char* good_kernel = "__global__ void k(int* p) {}";
constexpr const char* good_launch = "k<<<1, 8>>>(p);";

}  // namespace

TEST_CASE("a kernel needs __global__") {
  const std::string words = ":1: error: `k` is launched as a kernel, but is not marked __global__";
  for (const char* function : {"void k(int* p) {}", "__device__ void k(int* p) {}",
                               "template <class T> static void k(T* p) { __shared__ T s[8]; }"}) {
    check_slip(function, good_launch, words);
  }
  check_slip("namespace my { template <int N> void k(int* p) {} }", "my::k<4><<<1, 8>>>(p);",
             words);
  check_slip("_global_ void k(int* p) {}", good_launch, "`_global_` must be written `__global__`");
  check_slip("global void k(int* p) {}", "", "`global` must be written `__global__`");
  check_slip("__global__ void k() { _shared_ int s[8]; }", "", "must be written `__shared__`");
}

TEST_CASE("a launch may name a variable, or a kernel that shares its name with a host function") {
  for (const char* source :
       {"__global__ void a() {} void k() {} void f() { auto k = a; k<<<1, 1>>>(); }",
        "__global__ void k(int) {} void k() { k<<<1, 1>>>(1); }",
        "__global__ void __launch_bounds__(32) k(); void f() { k<<<1, 1>>>(); }"}) {
    CHECK_FALSE(simcc::find_launch_of_non_kernel(simcc::Tokens(std::string_view(source))));
  }
}

TEST_CASE("a launch needs three angle brackets on each side") {
  check_slip(good_kernel, "k<<<1, 8>>(p);",
             ":2: error: the launch of `k` has >> where it needs >>>");
  check_slip(good_kernel, "k << 1,\n 16 >> (1) >>> (p);", "has << where it needs <<<");
  check_slip(good_kernel, "k<<<1, dim3(8, 8)>>>>(p);", "has >>>> where it needs >>>");
  check_slip("template <class T> __global__ void k(T* p) {}", "k<int><<1, 8>>(p);",
             "has << and >> where it needs <<< and >>>");
}

TEST_CASE("a missing semicolon after a launch is no fault of its brackets") {
  const std::string output = complaint_about(good_kernel + std::string("template <int> void f();"),
                                             "k<<<1, 8>>>(p) f<1>();");
  CHECK_MESSAGE(output.find("where it needs") == std::string::npos, output);
}

TEST_CASE("a shared array needs a constant size") {
  for (const std::string body :
       {"__shared__ int s[blockDim.x];", "__shared__ int s[4]\n[n + 1];", "__shared__ int s[];",
        "const int m = blockDim.x; extern __shared__ int s[m];"}) {
    check_slip("__global__ void k(int n) { " + body + " }", "",
               ":1: error: the size of a __shared__ array must be a constant");
  }
}

TEST_CASE("an earlier error, or another on the same line, keeps the compiler's words") {
  check_slip("__global__ void k(int* p) { oops; }", "k<<<1, 8>>(p);", "In function");
  for (const char* function : {"__global__ void k() { __shared__ int s[oops]; }",
                               "int f(int a) { return a << oops >> (1); }"}) {
    const std::string output = complaint_about(function, "");
    CHECK_MESSAGE(output.find("was not declared") != std::string::npos, output);
  }
}
