// The stand-in for CUB: reductions of an array, of its segments, and of its runs of equal keys.
#pragma once

#include "device.hpp"
#include "iterators.hpp"

namespace cub {
namespace stand_in {

/// An iterator that only takes values has no type of its own.
template <class Out, class T>
using OutputOf = std::conditional_t<std::is_void_v<ValueOf<Out>>, T, ValueOf<Out>>;

struct Unchanged {
  auto operator()(auto item) const { return item; }
};

// A reducer takes an input and a range of it.

template <class Op, class T, class Transform = Unchanged>
auto reducer(Op op, T initial, Transform transform = {}) {
  return [=](auto& in, Count first, Count end) mutable {
    const auto get = [&](Count i) {
      auto item = read(in, i);
      return transform(item);
    };
    using Total = Accumulator<Op, T, decltype(get(0))>;
    Total total = initial;
    if (first >= end) return total;
    Total items = fold<Total>(get, first, end, op);
    return Total(op(total, items));
  };
}

template <class In, class Out>
auto sum_reducer() {
  return reducer(Sum(), OutputOf<Out, ValueOf<In>>{});
}

template <bool IsMax, class T>
T weakest() {
  using Limits = gpulab_sim::operators::standard::numeric_limits<T>;
  return IsMax ? Limits::lowest() : Limits::max();
}

template <bool IsMax, class In>
auto extreme_reducer() {
  return reducer(std::conditional_t<IsMax, Max, Min>(), weakest<IsMax, ValueOf<In>>());
}

/// CUB gives an empty range the index 1.
template <bool IsMax, class Index, class In>
auto index_reducer() {
  return [](In& in, Count first, Count end) {
    using Pair = KeyValuePair<Index, ValueOf<In>>;
    if (first >= end) return Pair(1, weakest<IsMax, ValueOf<In>>());
    const auto get = [&](Count i) { return Pair(i - first, read(in, i)); };
    std::conditional_t<IsMax, ArgMax, ArgMin> op;
    return fold<Pair>(get, first, end, op);
  };
}

template <class T, class Out>
void write(Out& out, Count index, const T& value) {
  out[index] = value;
}

/// A pair's members may have other types in the output.
template <class K, class V, class Out>
void write(Out& out, Count index, const KeyValuePair<K, V>& pair) {
  out[index] = OutputOf<Out, KeyValuePair<K, V>>(pair.key, pair.value);
}

cudaError_t reduce_all(Job job, auto in, auto out, auto reduce) {
  return job.run([&](const Call& call) {
    require_array(call, "d_in", in, job.count);
    require_array(call, "d_out", out);
    stand_in::write(out, 0, reduce(in, 0, job.count));
  });
}

cudaError_t reduce_segments(Job job, auto in, auto out, auto begins, auto ends, auto reduce) {
  return job.run([&](const Call& call) {
    require_array(call, "d_out", out, job.count);
    require_array(call, "d_begin_offsets", begins, job.count);
    require_array(call, "d_end_offsets", ends, job.count);
    for (Count i = 0; i < job.count; ++i) {
      const Count first = read(begins, i);
      const Count end = read(ends, i);
      require_array(call, "d_in", in, end - first);
      stand_in::write(out, i, reduce(in, first, end));
    }
  });
}

template <class Values, class Op>
cudaError_t reduce_runs(Job job, auto keys, auto unique, Values values, auto totals, auto runs,
                        Op op) {
  return job.run([&](const Call& call) {
    require_array(call, "d_keys_in", keys, job.count);
    require_array(call, "d_unique_out", unique, job.count);
    require_array(call, "d_values_in", values, job.count);
    require_array(call, "d_aggregates_out", totals, job.count);
    require_array(call, "d_num_runs_out", runs);
    const auto get = [&](Count i) { return read(values, i); };
    Count run = 0;
    for (Count first = 0, end = 1; first < job.count; first = end++, ++run) {
      auto key = read(keys, first);
      while (end < job.count && read(keys, end) == key) ++end;
      totals[run] = fold<Accumulator<Op, ValueOf<Values>, ValueOf<Values>>>(get, first, end, op);
      unique[run] = key;
    }
    runs[0] = run;
  });
}

}  // namespace stand_in

// The functions that differ only in their reducer.
#define GPULAB_SIM_REDUCERS(X)                           \
  X(Sum, (stand_in::sum_reducer<In, Out>()))             \
  X(Min, (stand_in::extreme_reducer<false, In>()))       \
  X(Max, (stand_in::extreme_reducer<true, In>()))        \
  X(ArgMin, (stand_in::index_reducer<false, int, In>())) \
  X(ArgMax, (stand_in::index_reducer<true, int, In>()))

struct DeviceReduce {
  static constexpr const char* name = "cub::DeviceReduce";

#define GPULAB_SIM_REDUCE(function, reducer)                                                       \
  template <class In, class Out>                                                                   \
  static cudaError_t function(void* scratch, size_t& bytes, In in, Out out, stand_in::Count count, \
                              cudaStream_t stream = nullptr) {                                     \
    return stand_in::reduce_all({name, scratch, bytes, count, stream}, in, out, reducer);          \
  }
  GPULAB_SIM_REDUCERS(GPULAB_SIM_REDUCE)
#undef GPULAB_SIM_REDUCE

#define GPULAB_SIM_REDUCE(function, is_max)                                                 \
  template <class In, class IndexOut>                                                       \
  requires(!std::is_arithmetic_v<IndexOut>) static cudaError_t function(                    \
      void* scratch, size_t& bytes, In in, auto out, IndexOut index, stand_in::Count count, \
      cudaStream_t stream = nullptr) {                                                      \
    return find<is_max>({name, scratch, bytes, count, stream}, in, out, index);             \
  }
  GPULAB_SIM_REDUCE(ArgMin, false)
  GPULAB_SIM_REDUCE(ArgMax, true)
#undef GPULAB_SIM_REDUCE

  static cudaError_t Reduce(void* scratch, size_t& bytes, auto in, auto out, stand_in::Count count,
                            auto op, auto initial, cudaStream_t stream = nullptr) {
    return stand_in::reduce_all({name, scratch, bytes, count, stream}, in, out,
                                stand_in::reducer(op, initial));
  }

  static cudaError_t TransformReduce(void* scratch, size_t& bytes, auto in, auto out,
                                     stand_in::Count count, auto op, auto transform, auto initial,
                                     cudaStream_t stream = nullptr) {
    return stand_in::reduce_all({name, scratch, bytes, count, stream}, in, out,
                                stand_in::reducer(op, initial, transform));
  }

  static cudaError_t ReduceByKey(void* scratch, size_t& bytes, auto keys, auto unique, auto values,
                                 auto totals, auto runs, auto op, stand_in::Count count,
                                 cudaStream_t stream = nullptr) {
    return stand_in::reduce_runs({name, scratch, bytes, count, stream}, keys, unique, values,
                                 totals, runs, op);
  }

 private:
  template <bool IsMax, class In>
  static cudaError_t find(stand_in::Job job, In in, auto out, auto index) {
    using namespace stand_in;
    return job.run([&](const Call& call) {
      require_array(call, "d_in", in, job.count);
      require_array(call, IsMax ? "d_max_out" : "d_min_out", out);
      require_array(call, "d_index_out", index);
      const auto best = index_reducer<IsMax, Count, In>()(in, 0, job.count);
      out[0] = best.value;
      index[0] = best.key;
    });
  }
};

struct DeviceSegmentedReduce {
  static constexpr const char* name = "cub::DeviceSegmentedReduce";

#define GPULAB_SIM_REDUCE(function, reducer)                                                       \
  template <class In, class Out>                                                                   \
  static cudaError_t function(void* scratch, size_t& bytes, In in, Out out, stand_in::Count count, \
                              auto begins, auto ends, cudaStream_t stream = nullptr) {             \
    return stand_in::reduce_segments({name, scratch, bytes, count, stream}, in, out, begins, ends, \
                                     reducer);                                                     \
  }
  GPULAB_SIM_REDUCERS(GPULAB_SIM_REDUCE)
#undef GPULAB_SIM_REDUCE
#undef GPULAB_SIM_REDUCERS

  static cudaError_t Reduce(void* scratch, size_t& bytes, auto in, auto out, stand_in::Count count,
                            auto begins, auto ends, auto op, auto initial,
                            cudaStream_t stream = nullptr) {
    return stand_in::reduce_segments({name, scratch, bytes, count, stream}, in, out, begins, ends,
                                     stand_in::reducer(op, initial));
  }
};

struct DeviceRunLengthEncode {
  static cudaError_t Encode(void* scratch, size_t& bytes, auto in, auto unique, auto lengths,
                            auto runs, stand_in::Count count, cudaStream_t stream = nullptr) {
    return stand_in::reduce_runs({"cub::DeviceRunLengthEncode", scratch, bytes, count, stream}, in,
                                 unique, ConstantInputIterator<int>(1), lengths, runs, Sum());
  }
};

}  // namespace cub
