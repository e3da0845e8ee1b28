// A GPU serves one instruction of a warp as one request. Here the lanes run one after another, so
// their accesses are put back together: those at the same site, in the same iteration of every
// enclosing loop, are one request. The first lane opens it, and the others mostly just add their
// addresses. Counters, and the race detector where it can, then deal with all lanes at once.
#pragma once

#include <utility>

#include "observers/races.hpp"

namespace sim {

/// A lane lets the others catch up after opening this many, so that few are open at once.
inline constexpr std::uint32_t requests_per_turn = 64;

/// What an iteration adds to Thread::position. It leaves the low byte alone.
inline constexpr std::uint64_t iteration_step = 0x9e3779b97f4a7d00;

inline std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ value >> 31) * 0xd1342543de82ef95 + 1;
  return value ^ value >> 29;
}

struct alignas(64) Request {
  // A lane that comes from `caller` at `position`, with an address in `valid`, needs no look-up.
  Address caller;  // 0 if there is no such shortcut
  std::uint64_t position;
  Range valid;
  Allocation* allocation;
  const Warp* warp;
  Lanes lanes;
  SiteId site;
  std::uint8_t size;
  Access access;
  /// Its reads can race with no write so far, and the race detector has yet to be told of them.
  bool deferred;
  bool has_matrix_rows;  // as ldmatrix's, which are served eight lanes at a time
  bool is_async;         // its warp does not wait for it
  bool has_floats;       // for an atomic

  alignas(64) std::array<std::uint32_t, warp_size> addresses;  // the low half of each

  [[nodiscard]] Offset offset(int lane) const {
    return addresses[lane] - static_cast<std::uint32_t>(allocation->base);
  }
};

/// Where a request stands in the code that nvcc would make.
struct CodePlace {
  std::uint64_t instruction;  // a hash of its site, and of its copy in the loops that are unrolled
  std::uint32_t segment;      // see Thread
  bool repeats;               // the nearest loop that stays a loop has gone round before
  std::uint32_t waits;        // see Thread
};

/// Requests are numbered for ever. Those that lanes may still join are open.
class RequestQueue {
 public:
  /// Finds or opens the request for the running thread's access. `piece` tells apart the
  /// instructions that one copy of a struct would need. With a `caller`, a new one has a shortcut.
  Request& find(const CheckedAccess& checked, Access access, std::size_t piece, Address caller = 0);

  [[gnu::always_inline]] static void join(Request& request, Thread& thread, Address address) {
    request.lanes |= thread.lane_bit;
    request.addresses[thread.lane] = address;
    thread.next_request = &request + 1;
    ++thread.work;
    --thread.block->steps_left;
  }

  /// Points a thread that is about to run at the request that it will most likely join.
  void resume(Thread& thread) const {
    thread.requests_opened = 0;
    if (std::exchange(thread.requests_generation, generation_) != generation_)
      thread.next_request = first_of_generation_;
  }

  /// Counts the open requests, if all of these lanes have joined each of them.
  void retire_if_full(Lanes lanes);

  /// Counts all the open requests. No further lane may join them.
  void retire_all();

  // Deferred reads must be recorded before a write to their allocation, and before anything that
  // orders them for some threads but not for all. After a barrier, those of shared memory are of
  // no interest.
  void record_deferred_reads() {
    if (first_deferred_ < end_) record_reads_of(nullptr);
  }
  void record_deferred_reads(Allocation& allocation) {
    if (allocation.history.last_deferred >= first_deferred_) record_reads_of(&allocation);
  }
  void drop_deferred_reads();

  /// For when an allocation is freed, or passes to another block.
  void close_shortcuts();

 private:
  struct Key {
    std::uint64_t value;
    std::uint64_t earlier_in_bucket;
    CodePlace place;
  };
  static constexpr std::size_t capacity = 1 << 16;
  static constexpr int bucket_bits = 14;

  [[nodiscard]] std::uint64_t open_count() const { return end_ - first_open_; }
  [[nodiscard]] std::size_t slot(std::uint64_t number) const {
    return (number - ring_start_) % capacity;
  }
  Request& open(std::uint64_t key, const CheckedAccess& checked, Access access, Address caller);
  void retire(std::uint64_t number);
  void record_reads_of(Allocation* allocation);
  void begin_generation();

  static inline Request no_request{};

  ZeroedArray<Request> ring_;
  ZeroedArray<Key> keys_;
  ZeroedArray<std::uint64_t> newest_in_bucket_;
  std::uint64_t ring_start_ = 1;
  std::uint64_t first_deferred_ = 1;  // no earlier one is
  std::uint64_t first_shortcut_ = 1;  // no earlier one has one
  std::uint64_t first_open_ = 1;
  std::uint64_t end_ = 1;
  std::uint32_t generation_ = 1;  // grows whenever all are retired
  Request* first_of_generation_ = &no_request;
};

}  // namespace sim
