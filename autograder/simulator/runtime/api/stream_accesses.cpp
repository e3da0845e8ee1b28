#include "api/stream_accesses.hpp"

#include "device.hpp"

namespace sim {
namespace {

bool is_over(const PostponedAccess& access) {
  const Allocation& allocation = access.checked.allocation;
  return allocation.freed || allocation.serial != access.serial ||
         device.timeline.host_has_waited_until(access.record.tick());
}

}  // namespace

void observe_in_stream(const CheckedAccess& checked, Access access, Ends ends) {
  // With one stream, all that follows is ordered after this, except the host. Records take twice
  // the memory of the data, so they are made only once they are needed.
  const bool needed = device.timeline.has_user_streams() || checked.allocation.host_may_touch();
  observe_outside_kernel(checked, access, needed && ends != Ends::WithCall);
  if (needed || ends != Ends::Later || !device.settings.checks) return;
  std::deque<PostponedAccess>& postponed = device.postponed_accesses;
  while (!postponed.empty() && is_over(postponed.front())) postponed.pop_front();
  postponed.push_back(
      {checked, checked.allocation.serial, Record(device.now, 0, checked.site, access)});
}

void claim_in_stream(Allocation& allocation, Stream& stream, const char* call, SiteId site,
                     Ends ends) {
  device.timeline.begin_operation(stream, call, site);
  observe_in_stream({allocation, 0, allocation.capacity, site}, Access::Write, ends);
  device.timeline.end_operation();
}

void record_postponed_accesses() {
  for (const PostponedAccess& access : device.postponed_accesses) {
    if (is_over(access)) continue;
    const auto& [allocation, offset, size, site] = access.checked;
    const Tick tick = access.record.tick();
    History& history = allocation.history;
    history.fit(offset, size);
    const bool reads = is_read(access.record.access());
    if (!reads) history.last_write = std::max(history.last_write, tick);
    ZeroedArray<Record>& latest = (reads ? history.reads : history.writes).latest;
    if (!latest) latest = ZeroedArray<Record>(history.cells());
    for (std::size_t cell = offset >> history.shift; cell < (offset + size) >> history.shift;
         ++cell) {
      if (latest[cell].tick() < tick) latest[cell] = access.record;
    }
  }
  device.postponed_accesses.clear();
}

}  // namespace sim
