// The race detector: two accesses to one byte, one of them a write, that nothing orders.
#pragma once

#include "core/findings.hpp"
#include "execution/threads.hpp"

namespace sim {

/// A checked access: the bytes lie within the allocation.
struct CheckedAccess {
  Allocation& allocation;
  Offset offset;
  std::size_t size;
  SiteId site;

  [[nodiscard]] Address address() const { return allocation.base + offset; }
  void mark_written() const { allocation.written.insert(offset, size); }
  [[nodiscard]] bool is_shared() const { return allocation.space == Space::Shared; }
};

// For the running thread. `publishes` says that a fence came before, so the word is a flag.
void observe_read(const CheckedAccess& checked, Access access);
void observe_poll(const CheckedAccess& checked);
void observe_write(const CheckedAccess& checked, Access access, bool publishes);
void observe_atomic(const CheckedAccess& checked, bool may_follow_peek, bool publishes);
void observe_atomic_read(const CheckedAccess& checked);

/// Two atomics race if the scope of either leaves out the other's thread.
void observe_scope(const CheckedAccess& checked, Access access, Scope scope);

/// Remembers some lanes of a request whose reads were deferred.
void record_reads(const Request& request, Lanes lanes);

/// For the host or a copy, which can race only with unfinished work in streams.
void observe_outside_kernel(const CheckedAccess& checked, Access access, bool remembered);

/// `checked` names the running thread's side of the race.
void report_race(const CheckedAccess& checked, Access access, Record earlier);

}  // namespace sim
