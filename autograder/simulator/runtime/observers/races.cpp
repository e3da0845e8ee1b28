#include "observers/races.hpp"

#include <utility>

#include "observers/async_races.hpp"

#include "device.hpp"

namespace sim {
namespace {

// Most records are empty, or from an earlier launch.
[[gnu::always_inline]] inline int distance_unless_settled(Record earlier, const Thread& thread,
                                                          const Allocation& allocation) {
  return earlier.tick() < allocation.history.settled ? 0 : distance(earlier, thread, allocation);
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_cell(const CheckedAccess& checked, Visit visit) {
  History& history = checked.allocation.history;
  history.fit(checked.offset, checked.size);
  const std::size_t end = (checked.offset + checked.size) >> history.shift;
  for (std::size_t cell = checked.offset >> history.shift; cell < end; ++cell) visit(cell);
}

CheckedAccess cell_of(const CheckedAccess& checked, std::size_t cell) {
  const int shift = checked.allocation.history.shift;
  return {checked.allocation, static_cast<Offset>(cell << shift), checked.size, checked.site};
}

[[gnu::noinline]] bool is_new_race(const CheckedAccess& checked, Record earlier) {
  if (seen_before(Kind::Race, checked.site, earlier.site()) ||
      is_ordered_after_all(earlier, *current, checked.allocation))
    return false;
  // The write that sets a flag follows the fence, but whoever has seen it comes after it too.
  const bool sets_flag =
      earlier.access() == Access::Atomic || earlier.access() == Access::VolatileWrite;
  return !sets_flag || !has_acquired(*current, checked.address(), checked.is_shared());
}

/// Visits the shadow's accesses to a cell that are not ordered before the running thread.
template <bool SkipsAtomics = false, class Visit>
[[gnu::always_inline]] inline void for_each_conflict(const CheckedAccess& checked,
                                                     const ShadowCells& shadow, std::size_t cell,
                                                     Visit visit) {
  const auto check = [&](Record earlier) {
    if (SkipsAtomics && is_atomic(earlier.access())) return;
    if (distance_unless_settled(earlier, *current, checked.allocation) != 0 &&
        is_new_race(checked, earlier)) [[unlikely]] {
      visit(earlier);
    }
  };
  if (!shadow.latest) return;
  check(shadow.latest[cell]);
  if (shadow.furthest) check(shadow.furthest[cell]);
}

[[gnu::noinline]] void create_records(ZeroedArray<Record>& records, const History& history) {
  records = ZeroedArray<Record>(history.cells());
}

template <class Distance>
[[gnu::always_inline]] inline void remember(History& history, ShadowCells& shadow, std::size_t cell,
                                            Record record, Distance distance_of) {
  if (!shadow.latest) [[unlikely]]
    create_records(shadow.latest, history);
  const Record previous = std::exchange(shadow.latest[cell], record);
  const int apart = distance_of(previous);
  if (apart == 0) return;
  if (!shadow.furthest) [[unlikely]]
    create_records(shadow.furthest, history);
  if (apart > distance_of(shadow.furthest[cell])) shadow.furthest[cell] = previous;
}

[[gnu::always_inline]] inline void remember(const CheckedAccess& checked, ShadowCells& shadow,
                                            std::size_t cell, Access access) {
  History& history = checked.allocation.history;
  const Thread& thread = *current;
  remember(
      history, shadow, cell, Record(device.now, thread.id, checked.site, access),
      [&](Record earlier) { return distance_unless_settled(earlier, thread, checked.allocation); });
}

// Whether the running thread made the shadow's latest access, with no barrier since.
bool is_own_latest(const ShadowCells& shadow, std::size_t cell) {
  if (!shadow.latest) return false;
  const Record latest = shadow.latest[cell];
  const Block& block = *current->block;
  return latest.thread() == current->id &&
         latest.tick() >= std::max(block.slice_start, block.order.barrier);
}

void check_async_operations(const CheckedAccess& checked, Access access) {
  if (checked.is_shared() && current->block->optional_async) [[unlikely]]
    check_against_async(checked, access);
}

History& begin_write(Allocation& allocation) {
  current->worker->requests.record_deferred_reads(allocation);
  allocation.history.last_write = device.now;
  return allocation.history;
}

}  // namespace

void record_reads(const Request& request, Lanes lanes) {
  Allocation& allocation = *request.allocation;
  History& history = allocation.history;
  for_each_lane(request.lanes & lanes, [&](int lane) {
    const Thread& thread = request.warp->threads[lane];
    const CheckedAccess checked{allocation, request.offset(lane), request.size, request.site};
    for_each_cell(checked, [&](std::size_t cell) {
      remember(history, history.reads, cell,
               Record(device.now, thread.id, request.site, Access::Read), [&](Record earlier) {
                 return distance_unless_settled(earlier, thread, checked.allocation);
               });
    });
  });
}

void observe_read(const CheckedAccess& checked, Access access) {
  check_async_operations(checked, access);
  History& history = checked.allocation.history;
  for_each_cell(checked, [&](std::size_t cell) {
    const auto race = [&](Record earlier) { report_race(cell_of(checked, cell), access, earlier); };
    // After its own store, any unordered one was either of the same value or reported already.
    const bool reads_back = is_own_latest(history.writes, cell);
    if (!reads_back) for_each_conflict(checked, history.writes, cell, race);
    for_each_conflict(checked, history.atomics, cell, race);
    remember(checked, history.reads, cell, reads_back ? Access::ReadBack : access);
  });
}

void observe_poll(const CheckedAccess& checked) {
  const History& history = checked.allocation.history;
  Record newest;
  for (const ShadowCells* shadow : {&history.writes, &history.atomics}) {
    if (!shadow->latest) continue;
    const Record write = shadow->latest[checked.offset >> history.shift];
    if (write.tick() >= newest.tick()) newest = write;
  }
  if (newest.tick() >= history.settled) current->extras().order.observed = newest;
}

void observe_write(const CheckedAccess& checked, Access access, bool publishes) {
  check_async_operations(checked, access);
  History& history = begin_write(checked.allocation);
  for_each_cell(checked, [&](std::size_t cell) {
    const auto race = [&](Record earlier) { report_race(cell_of(checked, cell), access, earlier); };
    const auto race_if_changed = [&](Record earlier) {
      suspect_race(cell_of(checked, cell), earlier);
    };
    for_each_conflict(checked, history.reads, cell, [&](Record earlier) {
      if (earlier.access() == Access::ReadBack) {
        race_if_changed(earlier);
      } else if (earlier.access() == Access::AtomicRead
                     ? access != Access::VolatileWrite
                     : !publishes || earlier.access() != Access::VolatileRead) {
        race(earlier);
      }
    });
    for_each_conflict(checked, history.writes, cell, race_if_changed);
    // Resetting a ticket counter, or releasing a lock: its own atomic came after the others'.
    if (current->last_atomic != checked.address() && !publishes) {
      for_each_conflict(checked, history.atomics, cell, race);
    }
    remember(checked, history.writes, cell, access);
  });
}

void observe_atomic(const CheckedAccess& checked, bool may_follow_peek, bool publishes) {
  check_async_operations(checked, Access::Atomic);
  History& history = begin_write(checked.allocation);
  current->last_atomic = checked.address();
  for_each_cell(checked, [&](std::size_t cell) {
    const auto race = [&](Record earlier) {
      report_race(cell_of(checked, cell), Access::Atomic, earlier);
    };
    if (may_follow_peek && is_own_latest(history.reads, cell))
      note_peek(history.reads.latest[cell].site());
    for_each_conflict<true>(checked, history.reads, cell, [&](Record earlier) {
      if (!publishes || earlier.access() != Access::VolatileRead) race(earlier);
    });
    for_each_conflict(checked, history.writes, cell, [&](Record earlier) {
      // A volatile store may set a flag that others poll with atomics.
      if (earlier.access() != Access::VolatileWrite) race(earlier);
    });
    remember(checked, history.atomics, cell, Access::Atomic);
  });
}

void observe_atomic_read(const CheckedAccess& checked) {
  History& history = checked.allocation.history;
  for_each_cell(checked, [&](std::size_t cell) {
    for_each_conflict(checked, history.writes, cell, [&](Record earlier) {
      if (earlier.access() != Access::VolatileWrite)
        report_race(cell_of(checked, cell), Access::AtomicRead, earlier);
    });
    remember(checked, history.reads, cell, Access::AtomicRead);
  });
}

void observe_scope(const CheckedAccess& checked, Access access, Scope scope) {
  auto& narrow = device.launch.order.narrow_scopes;
  if (scope < (checked.is_shared() ? Scope::Block : Scope::Device)) narrow[checked.site] = scope;
  if (narrow.empty()) return;
  const History& history = checked.allocation.history;
  const auto check = [&](Record earlier) {
    if (!is_atomic(earlier.access()) ||
        earlier.tick() < std::max(history.settled, device.launch.first_tick))
      return;
    const auto other = narrow.find(earlier.site());
    const Scope needed =
        block_at(earlier.tick()) == current->block->number ? Scope::Block : Scope::Device;
    if (std::min(scope, other == narrow.end() ? scope : other->second) < needed &&
        distance(earlier, *current, checked.allocation) != 0 &&
        !seen_before(Kind::Race, checked.site, earlier.site()) &&
        !is_ordered_after_all(earlier, *current, checked.allocation))
      report_race(checked, access, earlier);
  };
  for_each_cell(checked, [&](std::size_t cell) {
    for (const ShadowCells* shadow : {&history.atomics, &history.reads}) {
      if (shadow->latest) check(shadow->latest[cell]);
      if (shadow->furthest) check(shadow->furthest[cell]);
      if (is_read(access)) break;
    }
  });
}

void observe_outside_kernel(const CheckedAccess& checked, Access access, bool remembered) {
  if (!device.settings.checks) return;
  History& history = checked.allocation.history;
  if (remembered && !is_read(access)) history.last_write = device.now;
  const Tick settled = device.timeline.settled();
  const Tick own_start =
      device.timeline.running() != nullptr ? device.timeline.running()->first_tick : device.now + 1;
  if (settled == own_start && !remembered) return;

  const auto distance_of = [settled](Record earlier) {
    return earlier.tick() >= settled && device.timeline.unordered_at(earlier.tick()) != nullptr ? 1
                                                                                                : 0;
  };
  bool reported = false;
  const auto check = [&](const ShadowCells& shadow, std::size_t cell) {
    for (const ZeroedArray<Record>* records : {&shadow.latest, &shadow.furthest}) {
      if (reported || !*records || distance_of((*records)[cell]) == 0) continue;
      report_race(cell_of(checked, cell), access, (*records)[cell]);
      reported = true;
    }
  };
  for_each_cell(checked, [&](std::size_t cell) {
    check(history.writes, cell);
    check(history.atomics, cell);
    if (!is_read(access)) check(history.reads, cell);
    if (remembered) {
      remember(history, is_read(access) ? history.reads : history.writes, cell,
               Record(device.now, 0, checked.site, access), distance_of);
    }
  });
}

}  // namespace sim
