#include "execution/async_state.hpp"

#include <utility>

#include "device.hpp"

namespace sim {

void AsyncGroup::add_wait(const Thread& thread) {
  if (!device.launch.observers.checks || followers[thread.id]) return;
  followers[thread.id] = true;
  waits.emplace_back(device.now, thread.id, no_site, Access::Write);
}

const AsyncGroupPointer& CommitGroups::running(AsyncKind kind) {
  if (!open) open = std::make_shared<AsyncGroup>(kind);
  return open;
}

void CommitGroups::commit() {
  if (open) open->is_closed = true;
  committed.push_back(std::exchange(open, nullptr));
}

void CommitGroups::wait(std::size_t groups_left, std::span<const Thread> waiters) {
  for (; committed.size() > groups_left; committed.pop_front()) {
    if (!committed.front()) continue;
    for (const Thread& thread : waiters) committed.front()->add_wait(thread);
  }
}

}  // namespace sim
