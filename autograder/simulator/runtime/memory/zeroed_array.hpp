// A fixed array that starts as zeros, and takes real memory only for the pages that are written.
#pragma once

#include <cstddef>
#include <memory>

namespace sim {

/// Huge pages take far fewer faults.
inline constexpr std::size_t smallest_with_huge_pages = 4 << 20;

/// Both end the program with a clear finding when the machine has no more memory.
void* allocate_zeroed(std::size_t bytes);
void free_zeroed(void* memory, std::size_t bytes);

[[noreturn]] void stop_for_lack_of_memory();

template <class T>
class ZeroedArray {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t size)
      : data_(static_cast<T*>(allocate_zeroed(size * element_bytes)),
              Release{size * element_bytes}) {}

  explicit operator bool() const { return data_ != nullptr; }
  T& operator[](std::size_t index) const { return data_.get()[index]; }

 private:
  static constexpr std::size_t element_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  struct Release {
    std::size_t bytes;
    void operator()(T* data) const { free_zeroed(data, bytes); }
  };
  std::unique_ptr<T, Release> data_{nullptr, Release{0}};
};

}  // namespace sim
