// For large cases: arrays of millions of elements, of which the harness keeps no copy. CUDA only.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "gpulab/harness/array.hpp"
#include "gpulab/harness/run.hpp"

namespace harness {

/// 2^24 + 1, the first whole number that a float cannot hold.
inline constexpr int past_float = 16'777'217;

/// What a LargeArray does whatever its type.
class LargeMemory {
 public:
  LargeMemory(const char* name, Role role, ElementType type, int size, const ArrayOptions& options);
  LargeMemory(const LargeMemory&) = delete;
  LargeMemory& operator=(const LargeMemory&) = delete;
  ~LargeMemory();

  void* address() const;
  void write(int first, int count, const void* values) const;
  void expect_equal(int first, int count, const void* values) const;

 private:
  Array::State* state_;
};

/// A formula gives element i for each int i, in ascending order, so it may keep a running total.
/// Of the options, only `columns` and `where` apply.
template <typename T>
class LargeArray {
 public:
  /// An output.
  LargeArray(const char* name, int size, const ArrayOptions& options = {})
      : memory_(name, Role::output, ElementType::of<T>(), size, options), size_(size) {}

  /// An input, which the task may also write if its contract says so.
  template <typename Formula>
  requires std::is_invocable_v<Formula, int> LargeArray(const char* name, int size, Formula formula,
                                                        const ArrayOptions& options = {})
      : memory_(name, Role::in_out, ElementType::of<T>(), size, options), size_(size) {
    in_chunks(formula, &LargeMemory::write);
  }

  T* data() const { return static_cast<T*>(memory_.address()); }

  template <typename Formula>
  void expect_equal(Formula formula) const {
    in_chunks(formula, &LargeMemory::expect_equal);
  }

 private:
  template <typename Formula>
  void in_chunks(Formula formula, void (LargeMemory::*use)(int, int, const void*) const) const {
    constexpr int chunk_size = 1 << 17;  // stays in the processor's cache
    std::vector<T> chunk(chunk_size);
    T* const values = chunk.data();
    for (int first = 0; first < size_; first += chunk_size) {
      const int count = size_ - first < chunk_size ? size_ - first : chunk_size;
      for (int i = 0; i < count; ++i) values[i] = static_cast<T>(formula(first + i));
      (memory_.*use)(first, count, values);
    }
  }

  LargeMemory memory_;
  int size_;
};

/// Like run(), but the simulator checks only the shape of each launch, and skips its kernel. So the
/// results cannot be compared, and right code must have no reason to look at one.
void check_launch_shapes(Call task);

}  // namespace harness
