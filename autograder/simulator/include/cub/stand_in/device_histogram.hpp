// The stand-in for CUB: histograms of one channel. Levels are the bins' edges.
#pragma once

#include "device.hpp"

namespace cub {

class DeviceHistogram {
  using Count = stand_in::Count;

 public:
  template <class In, class Level>
  static cudaError_t HistogramEven(void* scratch, size_t& bytes, In in, auto* histogram, int levels,
                                   Level lower, Level upper, Count columns, Count rows,
                                   size_t row_bytes, cudaStream_t stream = nullptr) {
    using T = std::common_type_t<Level, stand_in::ValueOf<In>>;
    const auto bin_of = [low = T(lower), high = T(upper), levels](const auto&, T sample) -> int {
      if (!(sample >= low && sample < high)) return -1;
      if constexpr (std::is_integral_v<T>) {
        return (__int128{sample} - low) * (levels - 1) / (__int128{high} - low);
      } else {
        return (sample - low) * (T(levels - 1) / (high - low));
      }
    };
    return count({name, scratch, bytes, columns, stream}, in, rows, row_bytes, histogram, levels,
                 bin_of);
  }
  template <class Level>
  static cudaError_t HistogramEven(void* scratch, size_t& bytes, auto in, auto* histogram,
                                   int levels, Level lower, Level upper, Count samples,
                                   cudaStream_t stream = nullptr) {
    return HistogramEven(scratch, bytes, in, histogram, levels, lower, upper, samples, 1, 0,
                         stream);
  }

  template <class Level>
  static cudaError_t HistogramRange(void* scratch, size_t& bytes, auto in, auto* histogram,
                                    int levels, const Level* edges, Count columns, Count rows,
                                    size_t row_bytes, cudaStream_t stream = nullptr) {
    const auto bin_of = [&, is_checked = false](const auto& call, Level sample) mutable {
      if (!is_checked) call.require_on_device("d_levels", edges);
      is_checked = true;
      int below = 0;  // edges that the sample has reached
      for (int above = levels; below < above;) {
        const int middle = (below + above) / 2;
        sample < edges[middle] ? above = middle : below = middle + 1;
      }
      return below - 1;
    };
    return count({name, scratch, bytes, columns, stream}, in, rows, row_bytes, histogram, levels,
                 bin_of);
  }
  static cudaError_t HistogramRange(void* scratch, size_t& bytes, auto in, auto* histogram,
                                    int levels, const auto* edges, Count samples,
                                    cudaStream_t stream = nullptr) {
    return HistogramRange(scratch, bytes, in, histogram, levels, edges, samples, 1, 0, stream);
  }

 private:
  static constexpr const char* name = "cub::DeviceHistogram";

  template <class In>
  static cudaError_t count(stand_in::Job job, In in, Count rows, size_t row_bytes, auto* histogram,
                           int levels, auto bin_of) {
    using namespace stand_in;
    return job.run([&](const Call& call) {
      require_array(call, "d_samples", in, job.count * rows);
      require_array(call, "d_histogram", histogram, levels - 1);
      for (int bin = 0; bin < levels - 1; ++bin) histogram[bin] = 0;
      for (Count row = 0; row < rows; ++row) {
        const Count first = row * (row_bytes / sizeof(ValueOf<In>));
        for (Count i = first; i < first + job.count; ++i) {
          const int bin = bin_of(call, read(in, i));
          if (bin >= 0 && bin < levels - 1) histogram[bin] += 1;
        }
      }
    });
  }
};

}  // namespace cub
