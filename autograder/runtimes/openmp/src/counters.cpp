#include "counters.hpp"

#include "gpulab/harness/openmp.hpp"
#include "threads.hpp"

namespace harness::openmp {
namespace {

constexpr std::uintptr_t cache_line_bytes = 64;
constexpr int site_bits = 10;
constexpr int line_bits = 16;
constexpr long loads_in_batch = 1000;

std::atomic<bool> counting = false;
std::atomic<bool> charging = false;
std::atomic<bool> watching = true;
Site sites[1 << site_bits];

/// Recently written cache lines, each as line * most_threads + the thread that wrote it last.
std::atomic<std::uintptr_t> last_writers[1 << line_bits];

std::size_t hashed(std::uintptr_t key, int bits) { return key * 0x9e3779b97f4a7c15 >> (64 - bits); }

void count(Counter counter, const void* caller) {
  if (!counting) return;
  const auto address = reinterpret_cast<std::uintptr_t>(caller);
  std::size_t index = hashed(address, site_bits);
  // In a full table, the count goes to another site. The totals are still right.
  for (std::size_t tries = 0; tries < std::size(sites); ++tries) {
    std::uintptr_t found = 0;
    if (sites[index].return_address.compare_exchange_strong(found, address)) break;
    if (found == address) break;
    index = (index + 1) % std::size(sites);
  }
  ++sites[index].counts[counter];
}

// Not inlined, so that each wrapper is a call and then a jump.

[[gnu::noinline]] void note_load(const void* caller) {
  if (!counting) return;
  if (omp_in_parallel() == 0) count(serial_loads, caller);
  // Threads take turns at each work(), which is too slow to do for every load.
  thread_local long loads = 0;
  if (charging && ++loads % loads_in_batch == 0) work(omp_get_thread_num(), loads_in_batch);
}

/// A store is contended if another thread wrote its cache line last, and so holds the only copy.
[[gnu::noinline]] void note_store(const void* address, const void* caller) {
  if (!counting) return;
  const std::uintptr_t line = reinterpret_cast<std::uintptr_t>(address) / cache_line_bytes;
  const std::uintptr_t mine = line * most_threads + thread_number() % most_threads;
  const std::uintptr_t last = last_writers[hashed(line, line_bits)].exchange(mine);
  if (last != mine && last / most_threads == line) count(contended_stores, caller);
}

/// A sweep along an array counts once. That is how a thread hands in its part of an array's
/// reduction, and its cost does not grow with the loop.
[[gnu::noinline]] void note_atomic(const void* address, std::size_t bytes, const void* caller) {
  thread_local const void* next_in_sweep = nullptr;
  if (address != next_in_sweep) count(atomics, caller);
  next_in_sweep = static_cast<const char*>(address) + bytes;
}

}  // namespace

void charge_for_loads() { charging = true; }

void start_counters(bool watched) {
  for (Site& site : sites) {
    site.return_address = 0;
    for (auto& each : site.counts) each = 0;
  }
  counting = watching = watched;
}

std::span<const Site> stop_counters() {
  counting = false;
  return sites;
}

#define CALLER __builtin_return_address(0)

// `note` is a statement, and the rest is as in a declaration and a call of `name`.
#define WRAP(Result, name, parameters, arguments, note) \
  extern "C" Result __real_##name parameters;           \
  extern "C" Result __wrap_##name parameters {          \
    note;                                               \
    return __real_##name arguments;                     \
  }

#define WRAP_ACCESS(name, note) \
  WRAP(void, name, (void* address), (address), if (!watching) return; note)

#define WRAP_ACCESSES(bytes)                         \
  WRAP_ACCESS(__tsan_read##bytes, note_load(CALLER)) \
  WRAP_ACCESS(__tsan_write##bytes, note_store(address, CALLER))

#define WRAP_UPDATE(Result, T, name)                                   \
  WRAP(Result, name, (T * at, T value, int order), (at, value, order), \
       note_atomic(at, sizeof(T), CALLER))

#define WRAP_ATOMICS(bits, T)                                     \
  WRAP_UPDATE(void, T, __tsan_atomic##bits##_store)               \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_exchange)               \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_fetch_add)              \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_fetch_sub)              \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_fetch_and)              \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_fetch_or)               \
  WRAP_UPDATE(T, T, __tsan_atomic##bits##_fetch_xor)              \
  WRAP(T, __tsan_atomic##bits##_compare_exchange_val,             \
       (T * at, T old, T value, int order, int order_of_failure), \
       (at, old, value, order, order_of_failure), note_atomic(at, sizeof(T), CALLER))

#define WRAP_LOCK(Result, name) WRAP(Result, name, (void* lock), (lock), count(locks, CALLER))

WRAP_ACCESSES(1)
WRAP_ACCESSES(2)
WRAP_ACCESSES(4)
WRAP_ACCESSES(8)
WRAP_ACCESSES(16)
WRAP_ATOMICS(8, std::int8_t)
WRAP_ATOMICS(16, std::int16_t)
WRAP_ATOMICS(32, std::int32_t)
WRAP_ATOMICS(64, std::int64_t)
WRAP_LOCK(void, omp_set_lock)
WRAP_LOCK(void, omp_set_nest_lock)
WRAP_LOCK(int, omp_test_lock)
WRAP_LOCK(int, omp_test_nest_lock)
WRAP_LOCK(int, pthread_mutex_lock)
WRAP(void, __kmpc_ordered, (void* place, int thread), (place, thread), count(locks, CALLER))
WRAP(void, __kmpc_critical, (void* place, int thread, void* lock), (place, thread, lock),
     count(locks, CALLER))
WRAP(void, __kmpc_critical_with_hint, (void* place, int thread, void* lock, unsigned hint),
     (place, thread, lock, hint), count(locks, CALLER))

}  // namespace harness::openmp
