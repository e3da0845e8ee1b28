// The named arrays that a test gives to a task. run() checks all that are alive.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

struct __half;  // NOLINT(*-reserved-identifier): CUDA names it

namespace harness {

enum class Where { device, host, pinned };

struct ArrayOptions {
  std::size_t offset = 0;       // elements past an aligned address, to make the array unaligned
  std::size_t columns = 0;      // makes failures show a row-major matrix
  Where where = Where::device;  // the host kinds are for tasks that do their own copying
  bool partly_read = false;     // right code may leave some elements unread (SpMV's x)
  bool partly_written = false;  // or leave some to a memset, or as they were (bins, a sort)
  bool like_result = false;     // failures show this matrix around the result's first fault
};

enum class Role { input, output, in_out };

/// What the harness knows of an element, so that only this header needs templates.
struct ElementType {
  enum Kind { real, signed_integer, unsigned_integer, opaque } kind;
  std::size_t size;

  template <typename T>
  static constexpr ElementType of() {
    static_assert(std::is_trivially_copyable_v<T>);
    if (std::is_floating_point_v<T> || std::is_same_v<T, __half>) return {real, sizeof(T)};
    if (!std::is_integral_v<T>) return {opaque, sizeof(T)};
    return {std::is_signed_v<T> ? signed_integer : unsigned_integer, sizeof(T)};
  }
};

class Array {
 public:
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array();

  std::size_t size() const { return size_; }

  struct State;
  State& state() const { return *state_; }

 protected:
  Array(const char* name, Role role, ElementType type, const void* values, std::size_t size,
        const ArrayOptions& options);
  void* address() const;
  void copy_result(void* destination) const;

 private:
  State* state_;
  std::size_t size_;
};

/// The task must read all of it, and leave it as it is.
template <typename T>
class Input : public Array {
 public:
  Input(const char* name, const std::vector<T>& values, const ArrayOptions& options = {})
      : Array(name, Role::input, ElementType::of<T>(), values.data(), values.size(), options) {}
  const T* data() const { return static_cast<const T*>(address()); }
};

/// An array that the task writes. Hand it to expect_close() or expect_equal() after run().
template <typename T>
class Result : public Array {
 public:
  T* data() const { return static_cast<T*>(address()); }

  /// What run() left in it, for a check that no comparison covers.
  std::vector<T> values() const {
    std::vector<T> result(size());
    copy_result(result.data());
    return result;
  }

 protected:
  using Array::Array;
};

/// The task must write all of it. It starts as poison: NaN, or a huge integer.
template <typename T>
class Output : public Result<T> {
 public:
  Output(const char* name, std::size_t size, const ArrayOptions& options = {})
      : Result<T>(name, Role::output, ElementType::of<T>(), nullptr, size, options) {}
};

/// The task must read all of it and write all of it.
template <typename T>
class InOut : public Result<T> {
 public:
  InOut(const char* name, const std::vector<T>& values, const ArrayOptions& options = {})
      : Result<T>(name, Role::in_out, ElementType::of<T>(), values.data(), values.size(), options) {
  }
};

}  // namespace harness
