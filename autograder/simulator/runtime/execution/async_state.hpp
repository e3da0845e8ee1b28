// What a block keeps for bulk copies and wgmma, which run beside its threads. The simulator does
// their work at once, and keeps track of who has waited for it.
#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "observers/ordering.hpp"

namespace sim {

inline constexpr int warpgroup_size = 4 * warp_size;

enum class AsyncKind : std::uint8_t { Load, Store, Product };

/// The operations that one wait completes: a commit group, or the loads of a barrier's phase.
struct AsyncGroup {
  explicit AsyncGroup(AsyncKind its_kind) : kind(its_kind) {}

  void add_wait(const Thread& thread);

  AsyncKind kind;
  bool is_closed = false;  // it is committed, or its phase has ended
  Record latest;           // the start of an operation
  std::vector<Record> waits;
  std::bitset<max_block_threads> followers;  // threads that are known to come after a wait
};
using AsyncGroupPointer = std::shared_ptr<AsyncGroup>;

/// The groups of commit_group and wait_group that have not been waited for.
struct CommitGroups {
  const AsyncGroupPointer& running(AsyncKind kind);
  void commit();
  void wait(std::size_t groups_left, std::span<const Thread> waiters);

  AsyncGroupPointer open;
  std::deque<AsyncGroupPointer> committed;  // null for an empty one
};

/// The bytes that the running phase of an mbarrier waits for.
struct BarrierBytes {
  std::uint64_t expected = 0;
  std::uint64_t copied = 0;
  SiteId expected_at = no_site;
  AsyncGroupPointer loads;
  AsyncGroupPointer ended_loads;  // of the phase before
};

struct Warpgroup {
  // The instruction that its threads are gathering at.
  const char* instruction = nullptr;
  const Thread* first = nullptr;
  int arrived = 0;
  std::uint64_t meetings = 0;
  std::array<void*, warpgroup_size> parts{};

  CommitGroups products;
  std::vector<AsyncGroupPointer> past_products;
  unsigned registers = 0;  // of each thread, if setmaxnreg has said
};

struct AsyncAccess {
  Record start;
  AsyncGroupPointer group;
};

/// The last load into a chunk of shared memory, and each reader's last operation on it since.
struct AsyncChunk {
  AsyncAccess write;
  std::vector<AsyncAccess> reads;
};

struct AsyncState {
  std::map<Address, BarrierBytes> barriers;
  std::map<unsigned, CommitGroups> stores;  // by thread
  std::map<unsigned, Warpgroup> warpgroups;

  std::map<const Allocation*, std::vector<AsyncChunk>> chunks;
  std::map<unsigned, std::vector<Viewpoint>> proxy_fences;  // by thread
  bool has_raced = false;
};

/// Variables of a thread that a wgmma has used for its sums.
struct Accumulators {
  Range bytes;
  AsyncAccess product;
  SiteId used_at = no_site;  // by ordinary code, since the last wgmma.fence
};

}  // namespace sim
