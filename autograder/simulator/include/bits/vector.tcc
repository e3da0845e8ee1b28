// std::vector tells the simulator its size, so that a copy past the last element is found. In
// libstdc++ 14 it does not do so when it moves to a larger block. Every function that moves it
// starts with `len = _M_check_len(...);`, and gets a guard there that tells the size at its end.
#pragma once
#pragma GCC system_header

#if _GLIBCXX_SANITIZE_STD_ALLOCATOR && _GLIBCXX_SANITIZE_VECTOR && !defined(_GLIBCXX_DEBUG)
namespace gpulab_sim {

template <typename Vector>
struct VectorSizeGuard {
  const Vector& vector;
};

template <typename T>
struct VectorSizeGuard<std::vector<T>> {
  const std::vector<T>& vector;

  _GLIBCXX20_CONSTEXPR ~VectorSizeGuard() {
    if (__builtin_is_constant_evaluated()) return;
    const T* start = vector.data();
    const T* limit = start + vector.capacity();
    __sanitizer_annotate_contiguous_container(start, limit, limit, start + vector.size());
  }
};

template <>
struct VectorSizeGuard<std::vector<bool>> {
  const std::vector<bool>& vector;
};

}  // namespace gpulab_sim

#define _M_check_len(...)    \
  _M_check_len(__VA_ARGS__); \
  const ::gpulab_sim::VectorSizeGuard<vector> gpulab_size_guard { *this }
#endif

#include_next <bits/vector.tcc>
#undef _M_check_len
