#include "observers/async_reports.hpp"

#include <fmt/core.h>

#include "device.hpp"

namespace sim {
namespace {

const Thread& thread_of(Record record) { return current->block->threads[record.thread()]; }

const char* advice_on_load(const AsyncGroup& loads, bool writes) {
  if (writes) {
    return "The earlier copy may still be under way. Before a stage is filled again, its readers "
           "must wait for that copy and then arrive at a second, \"empty\" mbarrier. The writer "
           "waits for that one with mbarrier.try_wait.parity.";
  }
  if (!loads.is_closed) {
    return "The copy counts towards a phase of its mbarrier that has not ended. Give "
           "mbarrier.arrive.expect_tx the bytes of all copies of that phase, and wait for it with "
           "mbarrier.try_wait.parity: parity 0 for the first phase, then 1, then 0.";
  }
  return "The data is there only once a wait at the copy's mbarrier has succeeded; "
         "__syncthreads() does not wait for it. Loop on mbarrier.try_wait.parity first, with "
         "parity 0 for that barrier's first phase, then 1, then 0.";
}

const char* advice_on_store(const AsyncGroup& stores) {
  if (!stores.is_closed) {
    return "A wait covers only the bulk stores that were committed before it. The thread that "
           "started them must execute cp.async.bulk.commit_group, then "
           "cp.async.bulk.wait_group.read 0.";
  }
  if (stores.waits.empty()) {
    return "A bulk store reads shared memory until the thread that started it has executed "
           "cp.async.bulk.wait_group.read 0. A number above 0 leaves that many of the latest "
           "groups unfinished. Other threads need a barrier after that wait.";
  }
  return "Only the thread that started the bulk store has waited for it. Put a barrier between its "
         "cp.async.bulk.wait_group.read and the next write to this memory.";
}

const char* advice_on_product(const AsyncGroup& products) {
  if (!products.is_closed) {
    return "wgmma reads shared memory until it is waited for, and a wait covers only what was "
           "committed. Execute wgmma.commit_group and wgmma.wait_group before freeing the stage. "
           "If you do, check the parity of the writer's wait: it flips each time round the ring.";
  }
  if (products.waits.empty()) {
    return "wgmma reads shared memory until a wgmma.wait_group covers it, and wait_group N leaves "
           "the latest N groups running. Free the stage only after that, by arriving at an "
           "\"empty\" mbarrier that the writer waits for. If you do, check the parity of the "
           "writer's "
           "wait: it flips each time round the ring.";
  }
  return "Nothing puts this write after that warpgroup's wgmma.wait_group. After the wait, each "
         "warpgroup that reads the stage must arrive at an \"empty\" mbarrier that the writer "
         "waits for, or all must pass a __syncthreads(). Check that barrier's count and parity.";
}

void report_async_race(const CheckedAccess& checked, const char* fault, std::string advice,
                       Place earlier, std::string note) {
  if (!first_time(Kind::Race, checked.site, earlier.site)) return;
  current->block->optional_async->has_raced = true;
  Finding finding{Kind::Race,
                  fmt::format("race on {}, at byte {}: {}", checked.allocation.describe(),
                              checked.offset, fault),
                  std::move(advice),
                  {std::move(earlier), {checked.site, std::move(note)}}};
  finding.allocation = checked.allocation.serial;
  report(std::move(finding));
}

std::string describe_start(const Thread& thread, AsyncKind kind) {
  return device.launch.describe(thread) + (kind == AsyncKind::Load ? " starts a bulk copy into it"
                                           : kind == AsyncKind::Store
                                               ? " starts a bulk store that reads it"
                                               : " starts a wgmma that reads it");
}

}  // namespace

std::string describe_use(const Thread& thread, Access access) {
  return device.launch.describe(thread) + (is_read(access) ? " reads it" : " writes it");
}

void report_missing_wait(const CheckedAccess& checked, const Thread& thread, Access access,
                         std::optional<AsyncKind> kind, const AsyncAccess& earlier) {
  const bool writes = !is_read(access);
  const AsyncGroup& group = *earlier.group;
  const auto [fault, advice] =
      group.kind == AsyncKind::Load
          ? std::pair(writes ? "it is overwritten before a bulk copy into it is waited for"
                             : "it is read before a bulk copy into it is waited for",
                      advice_on_load(group, writes))
      : group.kind == AsyncKind::Store
          ? std::pair("it is overwritten while a bulk store may read it", advice_on_store(group))
          : std::pair("it is overwritten while a wgmma may read it", advice_on_product(group));
  // An ordinary store that nothing puts after the start may be late, and not early.
  const bool may_be_late =
      group.kind != AsyncKind::Load && !kind && !is_before(earlier.start, thread);
  const char* if_late = may_be_late ? " If it is meant to see this write, the writer needs "
                                      "fence.proxy.async and then a barrier before it starts."
                                    : "";
  report_async_race(checked, fault, std::string(advice) + if_late,
                    {earlier.start.site(), describe_start(thread_of(earlier.start), group.kind)},
                    kind ? describe_start(thread, *kind) : describe_use(thread, access));
}

void report_missing_barrier(const CheckedAccess& chunk, const Thread& thread, AsyncKind kind,
                            Record earlier) {
  report_async_race(
      chunk, "no barrier lies between a thread's access and an asynchronous one",
      kind == AsyncKind::Load
          ? "The copy may overwrite data that is still in use. Each user must arrive at an "
            "\"empty\" mbarrier afterwards, which the copying thread waits for, or all must pass a "
            "__syncthreads()."
          : "Each thread that writes the tile must execute fence.proxy.async after its stores. "
            "Then all must pass a barrier before the tile is read.",
      {earlier.site(), describe_use(thread_of(earlier), earlier.access())},
      describe_start(thread, kind));
}

void report_missing_proxy_fence(const CheckedAccess& chunk, const Thread& thread, AsyncKind kind,
                                Record write) {
  report_async_race(chunk, "a store lacks its fence.proxy.async",
                    "wgmma and bulk copies reach shared memory by another path than ordinary "
                    "stores, and a barrier alone does not order the two. Each thread that writes "
                    "the tile must execute fence.proxy.async after its stores, before the barrier.",
                    {write.site(), describe_use(thread_of(write), write.access())},
                    describe_start(thread, kind));
}

void report_unfinished_stores(const Block& block) {
  for (const auto& [thread, groups] : block.optional_async->stores) {
    AsyncGroupPointer last = groups.open;
    for (const AsyncGroupPointer& group : groups.committed) last = last ? last : group;
    if (!last || !first_time(Kind::Race, last->latest.site())) continue;
    report({Kind::Race,
            "a block exits while its bulk store may still read shared memory",
            "The next block gets that memory. Before it exits, the thread that started the store "
            "must execute cp.async.bulk.commit_group, then cp.async.bulk.wait_group.read 0.",
            {{last->latest.site(), device.launch.describe(block.threads[thread]) +
                                       " starts the store, and never waits for it"}}});
  }
}

}  // namespace sim
