// Races on shared memory with bulk copies and wgmma. Such an operation may use its memory at any
// time from its start until a wait for its group. It also sees ordinary stores only after a
// fence.proxy.async.
#pragma once

#include "observers/races.hpp"

namespace sim {

/// One bulk copy of a thread, or one wgmma of a warpgroup, while it starts.
class AsyncOperation {
 public:
  AsyncOperation(AsyncGroupPointer group, std::span<const Thread> threads, Address caller);

  /// Checks and notes that it uses the chunk of shared memory there, which a load writes and the
  /// others read. Returns the chunk.
  char* use_chunk(Address address);

  [[nodiscard]] const AsyncAccess& access() const { return access_; }

 private:
  /// A thread of a warp in which none passes the test, or null.
  template <class Test>
  const Thread* find_failing_warp(Test test) const;
  void check_against(const CheckedAccess& chunk, const AsyncAccess& earlier) const;
  void check_against(const CheckedAccess& chunk, Record earlier);
  void check_ordinary_accesses(const CheckedAccess& chunk);

  AsyncAccess access_;
  std::span<const Thread> threads_;
  bool writes_;
  // For writes and for reads of each thread: those up to this time have been checked.
  std::vector<std::array<Tick, 2>> checked_until_;
};

/// For an ordinary access of the running thread to shared memory, in a block with an AsyncState.
void check_against_async(const CheckedAccess& checked, Access access);

void order_proxy_fence(Thread& thread);

/// Whether a read came before a wgmma of its warpgroup that the thread has seen end. So one
/// thread may free a stage for the whole warpgroup.
bool precedes_ended_product(Record read, const Thread& thread);

}  // namespace sim
