// The stand-in for CUB: the radix sort of an array.
#pragma once

#include <gpulab_sim/libraries/unchecked.hpp>
#include <vector>

#include "device.hpp"

namespace cub {

class DeviceRadixSort {
  using Count = stand_in::Count;

 public:
#define GPULAB_SIM_SORT(function, descending, keys, values, ...)                           \
  template <class Key, class Value = NullType>                                             \
  static cudaError_t function(void* scratch, size_t& bytes, __VA_ARGS__, Count count,      \
                              int begin_bit = 0, int end_bit = 8 * sizeof(Key),            \
                              cudaStream_t stream = nullptr) {                             \
    return sort({"cub::DeviceRadixSort", scratch, bytes, count, stream}, Arrays<Key> keys, \
                Arrays<Value> values, descending, begin_bit, end_bit);                     \
  }
#define GPULAB_SIM_SORTS(order, descending)                                                        \
  GPULAB_SIM_SORT(SortKeys##order, descending, (in, out), (), const Key* in, Key* out)             \
  GPULAB_SIM_SORT(SortKeys##order, descending, (keys), (), DoubleBuffer<Key>& keys)                \
  GPULAB_SIM_SORT(SortPairs##order, descending, (in, out), (values_in, values_out), const Key* in, \
                  Key* out, const Value* values_in, Value* values_out)                             \
  GPULAB_SIM_SORT(SortPairs##order, descending, (keys), (values), DoubleBuffer<Key>& keys,         \
                  DoubleBuffer<Value>& values)
  GPULAB_SIM_SORTS(, false)
  GPULAB_SIM_SORTS(Descending, true)
#undef GPULAB_SIM_SORTS
#undef GPULAB_SIM_SORT

 private:
  template <class T>
  struct Arrays {
    Arrays(const T* from = nullptr, T* to = nullptr) : in(from), out(to) {}
    Arrays(DoubleBuffer<T>& buffers)
        : in(buffers.Current()), out(buffers.Alternate()), selector(&buffers.selector) {}

    void check(const stand_in::Call& call, const char* in_name, const char* out_name) const {
      call.require_on_device(in_name, in);
      call.require_on_device(out_name, out);
      call.require_apart(out_name, out, in_name, in);
    }
    void move(const std::vector<unsigned long long>& ranks) const {
      const T* next = in;
      for (const auto rank : ranks) out[rank] = *next++;
      if (selector != nullptr) *selector ^= 1;
    }

    const T* in;
    T* out;
    int* selector = nullptr;
  };

  template <class Key, class Value>
  static cudaError_t sort(stand_in::Job job, Arrays<Key> keys, Arrays<Value> values,
                          bool descending, int begin_bit, int end_bit) {
    constexpr bool has_values = !std::is_same_v<Value, NullType>;
    return job.run([&](const stand_in::Call& call) {
      if (job.count == 0) return;
      call.require(begin_bit >= 0 && begin_bit <= end_bit && end_bit <= 8 * int{sizeof(Key)},
                   "They count from the lowest bit, and `end_bit` is the first to be left out.",
                   "bits %d to %d are not within the key", begin_bit, end_bit);
      keys.check(call, "d_keys_in", "d_keys_out");
      if (has_values) values.check(call, "d_values_in", "d_values_out");
      std::vector<unsigned long long> ranks(job.count);
      const Key* next = keys.in;
      for (auto& rank : ranks)
        rank = stand_in::radix_digits(Key(*next++), descending, begin_bit, end_bit);
      gpulab_sim::abi::replace_by_ranks(ranks.data(), ranks.size(), sizeof ranks[0]);
      keys.move(ranks);
      if (has_values) values.move(ranks);
    });
  }
};

}  // namespace cub
