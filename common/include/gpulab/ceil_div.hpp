// Division that rounds up. It needs no CUDA, and works in kernels too.
#pragma once

#if defined(__host__) && !defined(GPULAB_SIMULATOR)
#define GPULAB_HOST_DEVICE __host__ __device__
#else
#define GPULAB_HOST_DEVICE
#endif

namespace gpulab {

/// How many groups of `size` hold `count` things: ceil_div(1000, 256) is 4. Unlike
/// (count + size - 1) / size, it cannot overflow. `count` must not be negative.
template <typename Count, typename Size>
GPULAB_HOST_DEVICE constexpr auto ceil_div(Count count, Size size) {
  return count / size + (count % size != 0 ? 1 : 0);
}

}  // namespace gpulab
