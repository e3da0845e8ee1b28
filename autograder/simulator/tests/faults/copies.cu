// clang-format off
// Copies that overrun host memory, and arguments of copies and memsets that cannot be meant.
#include <cfloat>
#include <climits>
#include <cstring>
#include <memory>
#include <vector>
#include "cases.cuh"

__constant__ char table[64];

// Here the compiler cannot see the size.
[[gnu::noipa]] static void upload(const void* host, size_t bytes) {
  const Array<char> out(256);
  cudaMemcpy(out.data(), host, bytes, cudaMemcpyHostToDevice);  // FAULT vector: invalid-copy "source is host memory of 40 bytes"
}
CASE(vector) { const std::vector<int> host(10); upload(host.data(), 40); upload(host.data(), 41); }
CASE(malloced) { upload(malloc(13), 14); }  // FAULT malloced: invalid-copy "of 13 bytes"
CASE(calloced) { char* host = static_cast<char*>(calloc(5, 3)); upload(host + 2, 14); }  // FAULT calloced: invalid-copy "of 13 bytes"
CASE(realloced) { upload(realloc(calloc(99, 1), 13), 14); }  // FAULT realloced: invalid-copy "of 13 bytes"
CASE(aligned) { upload(aligned_alloc(64, 64), 65); }  // FAULT aligned: invalid-copy "of 64 bytes"
CASE(array_new) { upload(new short[7](), 15); }  // FAULT array_new: invalid-copy "of 14 bytes"
CASE(unique) { cudaMemcpyToSymbol(table, std::make_unique<int[]>(3).get(), 13); }  // FAULT unique: invalid-copy "of 12 bytes"
CASE(grown) {
  std::vector<int> host;
  for (int i = 0; i < 5; ++i) host.push_back(i);
  cudaMemcpyToSymbol(table, host.data(), 21);  // FAULT grown: invalid-copy "of 20 bytes"
}
CASE(reserved) {
  std::vector<int> host;
  host.reserve(16);
  cudaMemcpyFromSymbol(host.data(), table, 64);  // FAULT reserved: invalid-copy "resize()"
}
CASE(local_to_symbol) { const char host[9] = {}; cudaMemcpyToSymbol(table, host, 10); }  // FAULT local_to_symbol: invalid-copy "would run past the end"
CASE(rows) {
  const Array<char> in(64);
  std::vector<char> host(23);
  cudaMemcpy2DAsync(host.data(), 8, in.data(), 16, 8, 3, cudaMemcpyDeviceToHost);  // FAULT rows: invalid-copy "destination is host memory of 23"
}
CASE(into_pinned) {
  const std::vector<char> host(20);
  char* pinned;
  cudaMallocHost(&pinned, 32);
  std::memcpy(pinned, host.data(), 21);  // FAULT into_pinned: invalid-copy "of 20 bytes"
}
CASE(size_of_pointer) {
  const Array<int> in(2);
  int host;
  cudaMemcpy(&host, in.data(), sizeof(in.data()), cudaMemcpyDeviceToHost);  // FAULT size_of_pointer: invalid-copy "sizeof(*pointer)"
}

CASE(within_device) {
  const Array<int> in(1), out(1);
  cudaMemcpy(out.data(), in.data(), 4, cudaMemcpyHostToDevice);  // FAULT within_device: invalid-copy warning "usually makes the copy"
}
CASE(symbol_direction) { const char host = 0; cudaMemcpyToSymbol(table, &host, 1, 0, cudaMemcpyDeviceToHost); }  // FAULT symbol_direction: invalid-copy "cudaErrorInvalidMemcpyDirection"
CASE(narrow_pitch) { const Array<char> a(64), b(64); cudaMemcpy2D(a.data(), 4, b.data(), 8, 8, 2, cudaMemcpyDefault); }  // FAULT narrow_pitch: invalid-copy "cudaErrorInvalidPitchValue"

CASE(one) { const Array<int> a(4); cudaMemset(a.data(), 1, 16); }  // FAULT one: memset-value warning "becomes 16843009"
CASE(largest) { const Array<int> a(4); cudaMemsetAsync(a.data(), INT_MAX, 16); }  // FAULT largest: memset-value warning "becomes -1"
CASE(largest_long) { const Array<long long> a(2); cudaMemset(a.data(), LLONG_MAX, 16); }  // FAULT largest_long: memset-value warning "9223372036854775807"
CASE(untyped) { const Array<int> a(4); cudaMemset(static_cast<void*>(a.data()), 1000, 16); }  // FAULT untyped: memset-value warning "every byte to 0xe8"
CASE(float_one) { const Array<float> a(4); cudaMemset(a.data(), 1.0F, 16); }  // FAULT float_one: memset-value "becomes 2.36943e-38"
CASE(half) { const Array<double> a(4); cudaMemset2D(a.data(), 16, 0.5, 16, 2); }  // FAULT half: memset-value "is given 0.5"
CASE(lowest) { const Array<float> a(4); cudaMemset(a.data(), -FLT_MAX, 16); }  // FAULT lowest: memset-value "becomes 0"
