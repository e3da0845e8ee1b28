// For large cases: arrays of millions of elements, of which the harness keeps no copy. CUDA only.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "gpulab/harness/array.hpp"
#include "gpulab/harness/run.hpp"

namespace harness {

/// 2^24 + 2^14 + 1. A float rounds it down to a whole number of tiles, and cannot hold the index
/// before the last.
inline constexpr int large_size = 16'793'601;

/// Lets the simulator pass this case on a cheap first try, and must come first in it. That try sets
/// only the ends of each LargeArray and leaves zeros between, runs only the blocks at the ends of
/// each large grid, and compares only 4 elements at each end of a LargeArray. If it fails, the
/// whole case runs, and decides.
void try_ends_first();

/// Like run(), but on a first try the simulator checks only the shape of each launch, and skips its
/// kernel. So the results cannot be compared.
void check_launch_shapes(Call task);

/// What a LargeArray does whatever its type. It goes through the array a chunk at a time.
class LargeMemory {
 public:
  static constexpr int chunk_size = 1 << 17;  // stays in the processor's cache

  LargeMemory(const char* name, Role role, ElementType type, int size, const ArrayOptions& options);
  LargeMemory(const LargeMemory&) = delete;
  LargeMemory& operator=(const LargeMemory&) = delete;
  ~LargeMemory();

  void* address() const;
  /// The elements of the chunk that starts at `first`: none if it is left out.
  int chunk_at(int first) const;
  void read(int first, int count, void* values) const;
  void write(int first, const void* values) const;
  void expect_equal(int first, const void* values) const;

 private:
  Array::State* state_;
};

/// A formula gives the element for an int index. It is called in ascending order, so it may keep a
/// running total. Of the options, only `columns` and `where` apply.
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

  /// Its first `count` elements, for a check of the test's own.
  std::vector<T> start(int count) const {
    std::vector<T> values(count);
    memory_.read(0, count, values.data());
    return values;
  }

 private:
  template <typename Formula>
  void in_chunks(Formula formula, void (LargeMemory::*use)(int, const void*) const) const {
    std::vector<T> chunk(LargeMemory::chunk_size);
    T* const values = chunk.data();
    for (int first = 0; first < size_; first += LargeMemory::chunk_size) {
      const int count = memory_.chunk_at(first);
      for (int i = 0; i < count; ++i) values[i] = static_cast<T>(formula(first + i));
      if (count > 0) (memory_.*use)(first, values);
    }
  }

  LargeMemory memory_;
  int size_;
};

}  // namespace harness
