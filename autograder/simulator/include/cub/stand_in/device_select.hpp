// The stand-in for CUB: keeping some of an array's items. A function without `out` works in place.
#pragma once

#include "device.hpp"

namespace cub {
namespace stand_in {

/// A partition puts the other items after the selected ones, in reverse.
template <bool IsPartition>
struct Selection {
  static cudaError_t If(void* scratch, size_t& bytes, auto in, auto out, auto selected, Count count,
                        auto wanted, cudaStream_t stream = nullptr) {
    return select({name, scratch, bytes, count, stream}, in, in, out, selected, wanted);
  }
  static cudaError_t Flagged(void* scratch, size_t& bytes, auto in, auto flags, auto out,
                             auto selected, Count count, cudaStream_t stream = nullptr) {
    return select({name, scratch, bytes, count, stream}, in, flags, out, selected,
                  [](auto flag) { return bool(flag); });
  }

 protected:
  static constexpr const char* name = IsPartition ? "cub::DevicePartition" : "cub::DeviceSelect";

  static cudaError_t select(Job job, auto in, auto flags, auto out, auto selected, auto wanted) {
    return job.run([&](const Call& call) {
      require_array(call, "d_in", in, job.count);
      require_array(call, "d_flags", flags, job.count);
      require_array(call, "d_num_selected_out", selected);
      Count kept = 0;
      for (Count i = 0; i < job.count; ++i) {
        auto flag = read(flags, i);
        const bool is_kept = wanted(flag);
        if (!is_kept && !IsPartition) continue;
        if (kept == 0) require_array(call, "d_out", out);
        out[is_kept ? kept : job.count - 1 - (i - kept)] = read(in, i);
        if (is_kept) ++kept;
      }
      selected[0] = kept;
    });
  }
};

}  // namespace stand_in

struct DevicePartition : stand_in::Selection<true> {};

struct DeviceSelect : stand_in::Selection<false> {
  using Selection::Flagged;
  using Selection::If;

  static cudaError_t If(void* scratch, size_t& bytes, auto data, auto selected,
                        stand_in::Count count, auto wanted, cudaStream_t stream = nullptr) {
    return If(scratch, bytes, data, data, selected, count, wanted, stream);
  }
  static cudaError_t Flagged(void* scratch, size_t& bytes, auto data, auto flags, auto selected,
                             stand_in::Count count, cudaStream_t stream = nullptr) {
    return Flagged(scratch, bytes, data, flags, data, selected, count, stream);
  }
  static cudaError_t FlaggedIf(void* scratch, size_t& bytes, auto in, auto flags, auto out,
                               auto selected, stand_in::Count count, auto wanted,
                               cudaStream_t stream = nullptr) {
    return select({name, scratch, bytes, count, stream}, in, flags, out, selected, wanted);
  }
  static cudaError_t FlaggedIf(void* scratch, size_t& bytes, auto data, auto flags, auto selected,
                               stand_in::Count count, auto wanted, cudaStream_t stream = nullptr) {
    return FlaggedIf(scratch, bytes, data, flags, data, selected, count, wanted, stream);
  }

  template <class In>
  static cudaError_t Unique(void* scratch, size_t& bytes, In in, auto out, auto selected,
                            stand_in::Count count, cudaStream_t stream = nullptr) {
    using T = stand_in::ValueOf<In>;
    const auto differs = [previous = T{}, is_first = true](T& item) mutable {
      const bool is_new = is_first || !(previous == item);
      previous = item;
      is_first = false;
      return is_new;
    };
    return If(scratch, bytes, in, out, selected, count, differs, stream);
  }
};

}  // namespace cub
