#include "gpulab/harness/large.hpp"

#include <cuda_runtime.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "array_state.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "display.hpp"
#include "gpulab/error.hpp"

namespace harness {
namespace {

constexpr unsigned char unset_byte = 0xff;  // four of them are NaN as a float
constexpr int compared_at_ends = 4;

void require(bool worked, const Array::State& array) {
  if (!worked) give_up("cannot set up the test's large array `" + array.name + "`");
}

/// Element `i` of `after` is element `index` of the array, and `before` has what it should be.
std::string describe(const Array::State& array, std::size_t i, std::size_t index) {
  const unsigned char* bytes = &array.after[i * array.type.size];
  const bool unset = array.role == Role::output && array.type.size >= 4 &&
                     std::count(bytes, bytes + 4, unset_byte) == 4;
  return array.label(index) +
         (unset ? " was never set"
                : " is " + number_text(array.value(array.after, i), array.type)) +
         "; expected " + number_text(array.value(array.before, i), array.type);
}

}  // namespace

LargeMemory::LargeMemory(const char* name, Role role, ElementType type, int size,
                         const ArrayOptions& options)
    : state_(new Array::State{name, role, type, static_cast<std::size_t>(size), options}) {
  Array::State& array = *state_;
  const std::size_t bytes = array.bytes();
  void* memory = nullptr;
  if (options.where == Where::host) {
    memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED, array);
    madvise(memory, bytes, MADV_HUGEPAGE);  // saves most of the time that first touches take
  } else {
    require((array.on_device() ? cudaMalloc(&memory, bytes) : cudaMallocHost(&memory, bytes)) ==
                cudaSuccess,
            array);
  }
  array.allocation = static_cast<unsigned char*>(memory);
  announce(array);
  if (role != Role::output) return;
  const Bytes unset(chunk_size * type.size, unset_byte);
  for (int first = 0; first < size; first += chunk_size) write(first, unset.data());
}

LargeMemory::~LargeMemory() {
  if (state_->options.where == Where::host) {
    munmap(state_->allocation, state_->bytes());
  } else {
    release(*state_);
  }
  delete state_;
}

void* LargeMemory::address() const { return state_->data(); }

int LargeMemory::chunk_at(int first) const {
  const int left = static_cast<int>(state_->size) - first;
  const bool in_the_middle = first > 0 && left > 2 * chunk_size;
  return in_the_middle && current_case().ends_only ? 0 : std::min(left, chunk_size);
}

void LargeMemory::read(int first, int count, void* values) const {
  const std::size_t size = state_->type.size;
  const cudaError_t code =
      cudaMemcpy(values, state_->data() + first * size, count * size, cudaMemcpyDefault);
  if (code == cudaSuccess) return;
  fail({"cuda-error",
        "`" + state_->name + "` cannot be read after the call: " + gpulab::describe(code)});
}

void LargeMemory::write(int first, const void* values) const {
  const int count = chunk_at(first);
  const std::size_t size = state_->type.size;
  require(cudaMemcpy(state_->data() + first * size, values, count * size, cudaMemcpyDefault) ==
                  cudaSuccess &&
              cudaDeviceSynchronize() == cudaSuccess,
          *state_);
}

void LargeMemory::expect_equal(int first, const void* values) const {
  const int count = chunk_at(first);
  Array::State& array = *state_;
  ++current_case().record.assertions;
  const std::size_t bytes = count * array.type.size;
  array.after.resize(bytes);
  read(first, count, array.after.data());
  if (std::memcmp(array.after.data(), values, bytes) == 0) return;

  // Zero and minus zero differ only in their bits.
  const auto* expected = static_cast<const unsigned char*>(values);
  array.before.assign(expected, expected + bytes);
  for (int i = 0; i < count; ++i) {
    const int from_end = std::min(first + i, static_cast<int>(array.size) - 1 - (first + i));
    if (current_case().ends_only && from_end >= compared_at_ends) continue;
    if (array.value(array.after, i) == array.value(array.before, i)) continue;
    Failure failure{"wrong-result", describe(array, i, first + i)};
    if (first + i > 0) failure.details = {"The elements before it are right."};
    fail(failure);
  }
}

void try_ends_first() { current_case().ends_only = current_case().is_first_try; }

void check_launch_shapes(Call task) {
  ++current_case().record.assertions;
  run([&] {
    if (current_case().is_first_try) run_only_ends(0);
    task();
  });
}

}  // namespace harness
