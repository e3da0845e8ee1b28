// The stand-in for CUB: what its algorithms for the whole device share. They are plain loops.
#pragma once

#include <gpulab_sim/libraries/call.hpp>

#include "types.hpp"

namespace cub::stand_in {

using gpulab_sim::libraries::Call;
using Count = long long;

/// The arguments that every algorithm has.
struct Job {
  const char* name;
  void* scratch;
  size_t& scratch_bytes;
  Count count;
  cudaStream_t stream;

  /// Without scratch memory, only says how much is needed.
  template <class Body>
  cudaError_t run(Body body) const {
    if (gpulab_sim_thread != nullptr) gpulab_sim::abi::unsupported("launches from kernels");
    if (scratch == nullptr) {
      scratch_bytes = 1;  // CUB asks for no less, so all that is enough on a GPU is enough here
      return cudaSuccess;
    }
    const gpulab_sim::LibraryCall on_device(name, gpulab_sim::Side::Device);
    const Call call(name);
    try {
      call.require(scratch_bytes > 0,
                   "Call it first with a null d_temp_storage, which sets the size. Allocate that "
                   "much, and call it again.",
                   "`%s` is 0", "temp_storage_bytes");
      call.require_size("num_items", count);
      call.require_on_device("d_temp_storage", scratch);
      if (const cudaError_t error = cudaStreamSynchronize(stream)) return error;
      *static_cast<volatile char*>(scratch) = 0;
      body(call);
      return cudaSuccess;
    } catch (const gpulab_sim::libraries::Refused&) {
      return cudaErrorInvalidValue;
    }
  }
};

/// An array of no elements may be anywhere.
template <class Iterator>
void require_array(const Call& call, const char* name, Iterator array, Count count = 1) {
  if constexpr (std::is_pointer_v<Iterator>) {
    if (count > 0) call.require_on_device(name, array);
  }
}

template <class In>
ValueOf<In> read(In& in, Count index) {
  return in[index];
}

/// The type in which CUB keeps a running result.
template <class Op, class Initial, class T>
using Accumulator = std::decay_t<std::invoke_result_t<Op&, Initial, T>>;

/// Combines `get(first)` up to `get(end - 1)`. By halves, a sum of floats is as exact as a GPU's.
template <class T, class Get, class Op>
T fold(Get& get, Count first, Count end, Op& op) {
  if (end - first > 16) {
    const Count middle = first + (end - first) / 2;
    T left = fold<T>(get, first, middle, op);
    T right = fold<T>(get, middle, end, op);
    return op(left, right);
  }
  T total = get(first);
  while (++first < end) {
    T next = get(first);
    total = op(total, next);
  }
  return total;
}

}  // namespace cub::stand_in
