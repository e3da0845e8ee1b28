// Runs random programs, and compares the race detector's verdict with an oracle that builds the
// whole happens-before relation and looks at every pair of accesses.
#include <cooperative_groups.h>

#include <algorithm>
#include <bitset>
#include <cuda/barrier>
#include <gpulab_sim/inspect.hpp>
#include <random>

#include "../programs/checks.cuh"

constexpr int blocks = 2;
constexpr int threads = 64;
constexpr int bytes = 16;
constexpr int most_steps = 16;

enum Action { Read, Write, Atomic, Barrier, TileSync, Message, LargeTileSync, GridSync };

/// How one side of a message treats its flag. If either side is a barrier, both are.
enum Style { Old, Ordered, Fenced, Relaxed, NarrowFence, NarrowScope, SplitBarrier };

/// Steps are in an order in which they could run. Each thread does those that involve it.
struct Step {
  Action action;
  int thread;  // in the grid
  int offset;
  int size;  // of an access in bytes, or of a tile in lanes
  bool shared;
  int receiver;
  Style sending;
  Style receiving;

  __host__ __device__ bool crosses_blocks() const { return thread / threads != receiver / threads; }
  __host__ __device__ bool involves(int other) const {
    if (action == GridSync) return true;
    const int group = action == Barrier || action == LargeTileSync ? threads
                      : action == TileSync                         ? size
                                                                   : 1;
    return other / group == thread / group || (action == Message && other == receiver);
  }
};

struct Steps {
  Step at[most_steps];
  int count;
};

template <class T>
__device__ void access(const Step& step, T* cell, int number, int& sum) {
  // Every store's bytes are unlike all others', so that none is excused for keeping the value.
  step.action == Read ? void(sum += *cell)
                      : void(*cell = static_cast<T>(0x01010101 * (number + 1)));
}

using DeviceFlag = cuda::atomic_ref<int, cuda::thread_scope_device>;
using BlockFlag = cuda::atomic_ref<int, cuda::thread_scope_block>;
using SplitBarrierType = cuda::barrier<cuda::thread_scope_device>;

__device__ void fence(Style style, cuda::memory_order order) {
  if (style == Fenced) cuda::atomic_thread_fence(order, cuda::thread_scope_device);
  if (style == NarrowFence) cuda::atomic_thread_fence(order, cuda::thread_scope_block);
}

__device__ void send(Style style, int& flag, SplitBarrierType& barrier) {
  fence(style, cuda::memory_order_release);
  if (style == Old) {
    __threadfence();
    atomicExch(&flag, 1);
  } else if (style == SplitBarrier) {
    static_cast<void>(barrier.arrive());
  } else if (style == NarrowScope) {
    BlockFlag(flag).store(1, cuda::memory_order_release);
  } else {
    DeviceFlag(flag).store(
        1, style == Ordered ? cuda::memory_order_release : cuda::memory_order_relaxed);
  }
}

__device__ void receive(Style style, int& flag, SplitBarrierType& barrier) {
  if (style == Old) {
    while (atomicAdd(&flag, 0) == 0) {
    }
  } else if (style == SplitBarrier) {
    barrier.wait_parity(false);
  } else if (style == NarrowScope) {
    BlockFlag(flag).wait(0, cuda::memory_order_acquire);
  } else {
    DeviceFlag(flag).wait(
        0, style == Ordered ? cuda::memory_order_acquire : cuda::memory_order_relaxed);
  }
  fence(style, cuda::memory_order_acquire);
}

__global__ void prepare(SplitBarrierType* barriers) { init(&barriers[threadIdx.x], 1); }

__global__ void interpret(Steps steps, char* global, int* flags, SplitBarrierType* barriers,
                          int* sums) {
  __shared__ alignas(4) char shared[bytes];
  __shared__ SplitBarrierType near_barriers[most_steps];
  if (threadIdx.x == 0) memset(shared, 0, bytes);
  if (threadIdx.x < most_steps) init(&near_barriers[threadIdx.x], 1);
  __syncthreads();
  const int me = blockIdx.x * threads + threadIdx.x;
  int sum = 0;
  for (int i = 0; i < steps.count; ++i) {
    const Step step = steps.at[i];
    if (!step.involves(me)) continue;
    char* cell = (step.shared ? shared : global) + step.offset;
    if (step.action == Barrier) {
      __syncthreads();
    } else if (step.action == LargeTileSync) {
      cooperative_groups::tiled_partition<threads>(cooperative_groups::this_thread_block()).sync();
    } else if (step.action == GridSync) {
      cooperative_groups::this_grid().sync();
    } else if (step.action == TileSync) {
      __syncwarp(~0U >> (32 - step.size) << (me % 32 & -step.size));
    } else if (step.action == Message) {
      SplitBarrierType& barrier = (step.crosses_blocks() ? barriers : near_barriers)[i];
      me == step.thread ? send(step.sending, flags[i], barrier)
                        : receive(step.receiving, flags[i], barrier);
    } else if (step.action == Atomic) {
      atomicAdd(reinterpret_cast<int*>(cell), 0x20202020);
    } else if (step.size == 4) {
      access(step, reinterpret_cast<int*>(cell), i, sum);
    } else {
      access(step, cell, i, sum);
    }
  }
  sums[me] = sum;
}

static bool conflict(const Step& a, const Step& b) {
  const bool same_memory =
      a.shared == b.shared && (!a.shared || a.thread / threads == b.thread / threads);
  const bool overlap = a.offset < b.offset + b.size && b.offset < a.offset + a.size;
  return same_memory && overlap && (a.action != b.action || a.action == Write);
}

using StepSet = std::bitset<most_steps>;

/// A thread's fence serves its later relaxed stores, and its earlier relaxed loads. Each array has
/// what concerns its own block, and then the other.
struct Fences {
  StepSet released[2];
  StepSet loaded[2];

  StepSet all_loaded() const { return loaded[0] | loaded[1]; }
  StepSet send(const Step& step, StepSet before) {
    const Style style = step.sending;
    if (style == Old || style == Fenced) released[1] = before;
    if (style == Old || style == Fenced || style == NarrowFence) released[0] = before;
    return style == Relaxed || style == NarrowFence ? released[step.crosses_blocks()] : before;
  }
  StepSet receive(const Step& step, StepSet sent) {
    const Style style = step.receiving;
    if (style != Fenced && style != NarrowFence && style != Relaxed) return sent;
    loaded[step.crosses_blocks()] |= sent;
    return style == Fenced ? all_loaded() : style == NarrowFence ? loaded[0] : StepSet();
  }
};

static bool oracle_sees_race(const Steps& steps) {
  std::vector<StepSet> before(blocks * threads);  // the steps that each thread is after
  std::vector<Fences> fences(blocks * threads);
  for (int i = 0; i < steps.count; ++i) {
    const Step& step = steps.at[i];
    if (step.action <= Atomic) {
      for (int j = 0; j < i; ++j) {
        if (steps.at[j].action <= Atomic && conflict(step, steps.at[j]) && !before[step.thread][j])
          return true;
      }
      before[step.thread][i] = true;
    } else if (step.action == Message) {
      if (step.crosses_blocks() && (step.sending == NarrowScope || step.receiving == NarrowScope))
        return true;
      if (step.sending == Old) before[step.thread] |= fences[step.thread].all_loaded();
      const StepSet sent = fences[step.thread].send(step, before[step.thread]);
      before[step.receiver] |= fences[step.receiver].receive(step, sent);
    } else {
      StepSet all;
      for (int t = 0; t < blocks * threads; ++t) all |= step.involves(t) ? before[t] : 0;
      for (int t = 0; t < blocks * threads; ++t) before[t] |= step.involves(t) ? all : 0;
    }
  }
  return false;
}

static Step random_step(std::mt19937& random, bool with_messages) {
  const auto pick = [&](std::initializer_list<int> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto thread = [&] { return pick({0, 0, 1, 2, 17, 33, 64, 65}); };
  const auto style = [&] {
    return static_cast<Style>(random() % 2 == 0 ? random() % 3 : random() % 7);
  };
  Step step{
      static_cast<Action>(pick({Read, Read, Read, Write, Atomic, Barrier, TileSync,
                                with_messages ? Message : Read, with_messages ? Message : Write})),
      thread(),
      0,
      4,
      random() % 2 == 0,
      thread(),
      style(),
      style()};
  if (step.sending == SplitBarrier || step.receiving == SplitBarrier)
    step.sending = step.receiving = SplitBarrier;
  if (step.action == Message && step.receiver == step.thread) step.action = Barrier;
  if (step.action == Barrier)
    step.action = static_cast<Action>(
        pick({Barrier, Barrier, GridSync, with_messages ? LargeTileSync : Barrier}));
  if (step.action == TileSync) step.size = pick({2, 4, 32});
  if (step.action <= Write) step.size = pick({1, 4});
  step.offset = pick({0, 1, 4}) & -step.size;
  return step;
}

// A store after the thread's own atomic is taken for the reset of a ticket counter.
static bool resets_counter(const Steps& steps, const Step& next) {
  return next.action == Write &&
         std::any_of(steps.at, steps.at + steps.count, [&](const Step& step) {
           return step.action == Atomic && step.thread == next.thread && conflict(step, next);
         });
}

// Grows a race-free program, and half of the time lets it end at its first race.
static Steps random_steps(std::mt19937& random, bool with_messages) {
  Steps steps{};
  const int careful_steps = random() % 2 == 0 ? most_steps : random() % most_steps;
  while (steps.count < most_steps) {
    const Step next = random_step(random, with_messages);
    if (resets_counter(steps, next)) continue;
    steps.at[steps.count++] = next;
    if (!oracle_sees_race(steps)) continue;
    if (steps.count > careful_steps) break;
    --steps.count;
  }
  return steps;
}

int main(int /*argc*/, char** argv) {
  constexpr int rounds = 2000;
  std::mt19937 random(std::atoi(argv[1]));
  const Array<int> sums(blocks * threads);
  const Array<std::uint64_t> barrier_words(most_steps);
  auto* barriers = reinterpret_cast<SplitBarrierType*>(barrier_words.data());
  for (const bool with_messages : {false, true}) {
    int racy = 0;
    int missed = 0;
    for (int round = 0; round < rounds; ++round) {
      const Steps steps = random_steps(random, with_messages);
      const Array<char> global(bytes);
      const Array<int> flags(most_steps);
      const int errors = gpulab_sim::error_count();
      prepare<<<1, most_steps>>>(barriers);
      cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
      together.val.cooperative = 1;
      const cudaLaunchConfig_t shape{blocks, threads, 0, nullptr, &together, 1};
      cudaLaunchKernelEx(&shape, interpret, steps, global.data(), flags.data(), barriers,
                         sums.data());
      const bool reported = gpulab_sim::error_count() > errors;
      const bool has_race = oracle_sees_race(steps);
      if (reported && !has_race) printf("false alarm in round %d\n", round);
      racy += has_race ? 1 : 0;
      missed += has_race && !reported ? 1 : 0;
    }
    EXPECT(racy > rounds / 5 && racy < rounds * 4 / 5);
    // With flags, the two accesses that a cell remembers do not always stand for all the others.
    if (missed > (with_messages ? racy / 100 : 0)) printf("missed %d of %d races\n", missed, racy);
  }
  return finish();
}
