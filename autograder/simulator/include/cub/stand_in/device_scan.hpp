// The stand-in for CUB: scans of an array. A function without `out` works in place.
#pragma once

#include "device.hpp"

namespace cub {

class DeviceScan {
  using Count = stand_in::Count;

 public:
  static cudaError_t InclusiveScan(void* scratch, size_t& bytes, auto in, auto out, auto op,
                                   Count count, cudaStream_t stream = nullptr) {
    return scan<true>({name, scratch, bytes, count, stream}, in, out, op,
                      static_cast<stand_in::ValueOf<decltype(in)>*>(nullptr));
  }
  static cudaError_t InclusiveScan(void* scratch, size_t& bytes, auto data, auto op, Count count,
                                   cudaStream_t stream = nullptr) {
    return InclusiveScan(scratch, bytes, data, data, op, count, stream);
  }
  static cudaError_t InclusiveScanInit(void* scratch, size_t& bytes, auto in, auto out, auto op,
                                       auto initial, Count count, cudaStream_t stream = nullptr) {
    return scan<true>({name, scratch, bytes, count, stream}, in, out, op, &initial);
  }
  static cudaError_t ExclusiveScan(void* scratch, size_t& bytes, auto in, auto out, auto op,
                                   auto initial, Count count, cudaStream_t stream = nullptr) {
    return scan<false>({name, scratch, bytes, count, stream}, in, out, op, &initial);
  }
  static cudaError_t ExclusiveScan(void* scratch, size_t& bytes, auto data, auto op, auto initial,
                                   Count count, cudaStream_t stream = nullptr) {
    return ExclusiveScan(scratch, bytes, data, data, op, initial, count, stream);
  }

  static cudaError_t InclusiveSum(void* scratch, size_t& bytes, auto in, auto out, Count count,
                                  cudaStream_t stream = nullptr) {
    return InclusiveScan(scratch, bytes, in, out, Sum(), count, stream);
  }
  static cudaError_t InclusiveSum(void* scratch, size_t& bytes, auto data, Count count,
                                  cudaStream_t stream = nullptr) {
    return InclusiveSum(scratch, bytes, data, data, count, stream);
  }
  static cudaError_t ExclusiveSum(void* scratch, size_t& bytes, auto in, auto out, Count count,
                                  cudaStream_t stream = nullptr) {
    return ExclusiveScan(scratch, bytes, in, out, Sum(), stand_in::ValueOf<decltype(in)>{}, count,
                         stream);
  }
  static cudaError_t ExclusiveSum(void* scratch, size_t& bytes, auto data, Count count,
                                  cudaStream_t stream = nullptr) {
    return ExclusiveSum(scratch, bytes, data, data, count, stream);
  }

 private:
  static constexpr const char* name = "cub::DeviceScan";

  template <bool IsInclusive, class In, class Op, class Initial>
  static cudaError_t scan(stand_in::Job job, In in, auto out, Op op, Initial* initial) {
    using namespace stand_in;
    using T = Accumulator<Op, Initial, ValueOf<In>>;
    // As on a GPU, each tile has a total of its own. Else a long sum of floats would stop growing.
    constexpr Count tile = 1024;
    return job.run([&](const Call& call) {
      require_array(call, "d_in", in, job.count);
      require_array(call, "d_out", out, job.count);
      T before_tile = initial != nullptr ? T(*initial) : T{};
      T in_tile = before_tile;
      T total = before_tile;
      for (Count i = 0; i < job.count; ++i) {
        // An exclusive scan's last item reaches no output, and programs leave it unset.
        if (!IsInclusive && i == job.count - 1) return void(out[i] = total);
        T item = read(in, i);
        if (!IsInclusive) out[i] = total;
        if (i % tile == 0) before_tile = total;
        in_tile = i % tile == 0 ? item : T(op(in_tile, item));
        total = i < tile && initial == nullptr ? in_tile : T(op(before_tile, in_tile));
        if (IsInclusive) out[i] = total;
      }
    });
  }
};

}  // namespace cub
