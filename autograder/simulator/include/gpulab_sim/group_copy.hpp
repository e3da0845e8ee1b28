// What cuda::memcpy_async and cooperative groups' memcpy_async do before they commit.
#pragma once

#include "cuda/__memory/aligned_size.h"
#include "language.hpp"

namespace gpulab_sim {

template <size_t Bytes>
struct alignas(Bytes) Piece {
  char bytes[Bytes];
};

/// The group's threads take turns with pieces of `Bytes` bytes.
template <size_t Bytes, class Group>
GPULAB_SIM_INLINE void copy_pieces(const Group& group, void* to, const void* from, size_t bytes) {
  auto* target = static_cast<Piece<Bytes>*>(to);
  const auto* source = static_cast<const Piece<Bytes>*>(from);
  const bool async = Bytes >= 4 && abi::can_copy_async(to, from);
  const Loop loop(false, 1);
  for (size_t i = group.thread_rank(); i < bytes / Bytes; i += group.size()) {
    Loop::next();
    if (async) {
      abi::pipeline_copy(target + i, source + i, Bytes, 0);
    } else {
      target[i] = source[i];
    }
  }
}

template <class Size>
inline constexpr size_t promised_alignment = 1;
template <size_t Alignment>
inline constexpr size_t promised_alignment<cuda::aligned_size_t<Alignment>> = Alignment;

/// Only a copy from global to shared memory, in pieces of 4 bytes or more, is asynchronous.
template <class Group, class T, class Size>
GPULAB_SIM_INLINE void begin_copy(const Group& group, T* to, const void* from, Size size) {
  constexpr size_t of_type = alignof(std::conditional_t<std::is_void_v<T>, char, T>);
  constexpr size_t known = of_type > promised_alignment<Size> ? of_type : promised_alignment<Size>;
  const size_t bytes = size;
  if (known >= 4 && bytes % (known < 16 ? known : 16) == 0) {
    copy_pieces<(known < 16 ? known : 16)>(group, to, from, bytes);
  } else if ((reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes) % 4 == 0) {
    copy_pieces<4>(group, to, from, bytes);
  } else if (known >= 2 && bytes % 2 == 0) {
    copy_pieces<2>(group, to, from, bytes);
  } else {
    copy_pieces<1>(group, to, from, bytes);
  }
}

struct OneThread {
  static constexpr unsigned thread_rank() { return 0; }
  static constexpr unsigned size() { return 1; }
};

}  // namespace gpulab_sim
