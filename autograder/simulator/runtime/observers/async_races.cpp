#include "observers/async_races.hpp"

#include "hooks/device_access.hpp"
#include "memory/tensor_map.hpp"
#include "observers/async_reports.hpp"

#include "device.hpp"

namespace sim {
namespace {

bool comes_after(const Thread& thread, AsyncGroup& group) {
  if (group.followers[thread.id]) return true;
  // The quick test nearly always finds the wait, so the slow one starts only when it has failed.
  for (const auto test : {is_plainly_before, is_before}) {
    if (std::ranges::any_of(group.waits, [&](Record wait) { return test(wait, thread); }))
      return group.followers[thread.id] = true;
  }
  return false;
}

/// Whether one of the fences lies between the write and the thread's present.
bool lies_between(Record write, const std::vector<Viewpoint>& fences, const Thread& thread) {
  const auto later = std::ranges::upper_bound(
      fences, write.tick(), {}, [](const Viewpoint& fence) { return fence.horizon.own; });
  const auto first = std::find_if(later, fences.end(), [&](const Viewpoint& fence) {
    return is_seen_from(fence, write, thread.block->number);
  });
  return first != fences.end() &&
         is_before(Record(first->horizon.own, first->thread, no_site, Access::Write), thread);
}

bool is_fenced(Record write, const Thread& thread) {
  const auto& fences = thread.block->optional_async->proxy_fences;
  const auto own = fences.find(write.thread());
  return (own != fences.end() && lies_between(write, own->second, thread)) ||
         std::ranges::any_of(
             fences, [&](const auto& entry) { return lies_between(write, entry.second, thread); });
}

}  // namespace

AsyncOperation::AsyncOperation(AsyncGroupPointer group, std::span<const Thread> threads,
                               Address caller)
    : access_{{}, std::move(group)},
      threads_(threads),
      writes_(access_.group->kind == AsyncKind::Load) {
  if (!device.launch.observers.checks) return;
  settle_stores(*current);
  current->worker->requests.record_deferred_reads();
  access_.start = Record(++device.now, threads.front().id, site_at(caller),
                         writes_ ? Access::Write : Access::Read);
  access_.group->latest = access_.start;
  checked_until_.resize(current->block->threads.size());
}

template <class Test>
const Thread* AsyncOperation::find_failing_warp(Test test) const {
  for (std::size_t first = 0; first < threads_.size(); first += warp_size) {
    const auto lanes = threads_.subspan(first, std::min<std::size_t>(threads_.size(), warp_size));
    if (std::ranges::none_of(lanes, test)) return lanes.data();
  }
  return nullptr;
}

void AsyncOperation::check_against(const CheckedAccess& chunk, const AsyncAccess& earlier) const {
  if (!earlier.group) return;
  const Thread* early = find_failing_warp([&](const Thread& thread) {
    return earlier.group->followers[thread.id] ||
           seen_before(Kind::Race, chunk.site, earlier.start.site()) ||
           comes_after(thread, *earlier.group);
  });
  if (early != nullptr)
    report_missing_wait(chunk, *early, access_.start.access(), access_.group->kind, earlier);
}

void AsyncOperation::check_against(const CheckedAccess& chunk, Record earlier) {
  const bool is_write = !is_read(earlier.access());
  Tick& checked = checked_until_[earlier.thread()][is_write ? 0 : 1];
  if (earlier.tick() <= checked || seen_before(Kind::Race, chunk.site, earlier.site())) return;
  checked = earlier.tick();
  const Thread* early = find_failing_warp([&](const Thread& thread) {
    return is_before(earlier, thread) || (!is_write && precedes_ended_product(earlier, thread));
  });
  if (early != nullptr) return report_missing_barrier(chunk, *early, access_.group->kind, earlier);
  if (writes_) return;
  early = find_failing_warp([&](const Thread& thread) { return is_fenced(earlier, thread); });
  if (early != nullptr) report_missing_proxy_fence(chunk, *early, access_.group->kind, earlier);
}

void AsyncOperation::check_ordinary_accesses(const CheckedAccess& chunk) {
  History& history = chunk.allocation.history;
  const std::size_t first = chunk.offset >> history.shift;
  for (ShadowCells* shadow : {&history.writes, &history.atomics, &history.reads}) {
    if (shadow == &history.reads && !writes_) return;
    for (ZeroedArray<Record>* records : {&shadow->latest, &shadow->furthest}) {
      if (!*records) continue;
      for (Record& record : std::span(&(*records)[first], chunk_bytes >> history.shift)) {
        if (record.tick() < history.settled) continue;
        check_against(chunk, record);
        if (writes_) record = {};  // whatever comes after the load comes after this too
      }
    }
  }
}

char* AsyncOperation::use_chunk(Address address) {
  Allocation& allocation = *check_address({address, chunk_bytes, access_.start.access()});
  --current->block->steps_left;
  if (!device.launch.observers.checks) return pointer_to(address);
  const CheckedAccess checked{allocation, allocation.offset_of(address), chunk_bytes,
                              access_.start.site()};
  std::vector<AsyncChunk>& chunks = current->block->optional_async->chunks[&allocation];
  if (chunks.empty()) chunks.resize(allocation.end / chunk_bytes);
  AsyncChunk& chunk = chunks[checked.offset / chunk_bytes];
  check_ordinary_accesses(checked);
  if (writes_) {
    for (const AsyncAccess& read : chunk.reads) check_against(checked, read);
    check_against(checked, chunk.write);
    chunk.write = access_;
    chunk.reads.clear();
    checked.mark_written();
  } else {
    check_against(checked, chunk.write);
    check_is_set(checked, chunk_bytes);
    std::erase_if(chunk.reads, [&](const AsyncAccess& read) {  // its groups end in order
      return read.start.thread() == access_.start.thread() &&
             read.group->kind == access_.group->kind;
    });
    chunk.reads.push_back(access_);
  }
  return pointer_to(address);
}

void check_against_async(const CheckedAccess& checked, Access access) {
  const auto& all = current->block->optional_async->chunks;
  const auto chunks = all.find(&checked.allocation);
  const std::size_t index = checked.offset / chunk_bytes;
  if (chunks == all.end() || index >= chunks->second.size()) return;
  const auto check = [&](const AsyncAccess& earlier) {
    if (!earlier.group || earlier.group->followers[current->id] ||
        seen_before(Kind::Race, checked.site, earlier.start.site()) ||
        comes_after(*current, *earlier.group))
      return;
    report_missing_wait(checked, *current, access, std::nullopt, earlier);
  };
  const AsyncChunk& chunk = chunks->second[index];
  if (!is_read(access)) std::ranges::for_each(chunk.reads, check);
  check(chunk.write);
}

void order_proxy_fence(Thread& thread) {
  ++device.now;
  thread.block->async().proxy_fences[thread.id].push_back(viewpoint_of(thread));
}

bool precedes_ended_product(Record read, const Thread& thread) {
  const auto& warpgroups = thread.block->optional_async->warpgroups;
  const auto readers = warpgroups.find(read.thread() / warpgroup_size);
  if (readers == warpgroups.end()) return false;
  const std::vector<AsyncGroupPointer>& groups = readers->second.past_products;
  const auto next = std::ranges::upper_bound(
      groups, read.tick(), {}, [](const AsyncGroupPointer& group) { return group->latest.tick(); });
  return next != groups.end() && comes_after(thread, **next);
}

}  // namespace sim
