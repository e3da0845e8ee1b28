// Arrays in host memory, between guard zones: for runtimes whose tasks take host pointers.
#include <cstring>
#include <new>

#include "array_state.hpp"
#include "device.hpp"

namespace harness {
namespace {

constexpr std::align_val_t alignment{256};

}  // namespace

void allocate_and_upload(Array::State& array) {
  array.allocation = static_cast<unsigned char*>(::operator new(array.before.size(), alignment));
  std::memcpy(array.allocation, array.before.data(), array.before.size());
}

void download(Array::State& array) {
  array.after.assign(array.allocation, array.allocation + array.before.size());
}

void release(Array::State& array) { ::operator delete(array.allocation, alignment); }

std::size_t guard_bytes(Where) { return 4096; }

}  // namespace harness
