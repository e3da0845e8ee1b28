#include "heap.hpp"

#include <cstdint>
#include <cstring>

extern "C" {
void* __real_malloc(std::size_t bytes);
void* __real__Znwm(std::size_t bytes);  // operator new
void* __real__Znam(std::size_t bytes);  // operator new[]
}

namespace harness::openmp {
namespace {

/// Fresh memory is often zero, which would hide a counter that was never set.
void* spoiled(void* block, std::size_t bytes) {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  if (block != nullptr) std::memset(block, 0xaa, bytes < most_bytes ? bytes : most_bytes);
  return block;
}

}  // namespace

void level_heap() {
  constexpr int most_freed = 256;  // what ThreadSanitizer keeps of each size for a thread
  for (std::size_t bytes = 16; bytes <= 256; bytes += 16) {
    for (int i = 0; i < 2 * most_freed; ++i) {
      const auto block = reinterpret_cast<std::uintptr_t>(__real_malloc(bytes));
      if (i >= most_freed && block % 64 == 0) break;
    }
  }
}

extern "C" void* __wrap_malloc(std::size_t bytes) { return spoiled(__real_malloc(bytes), bytes); }
extern "C" void* __wrap__Znwm(std::size_t bytes) { return spoiled(__real__Znwm(bytes), bytes); }
extern "C" void* __wrap__Znam(std::size_t bytes) { return spoiled(__real__Znam(bytes), bytes); }

}  // namespace harness::openmp
