#include "observers/stores.hpp"

#include <cstring>

#include "execution/sync.hpp"

namespace sim {
namespace {

std::uint64_t value_at(Address address, std::size_t size) {
  std::uint64_t value = 0;
  std::memcpy(&value, pointer_to(address), std::min(size, sizeof value));
  return value;
}

[[gnu::noinline]] void check_pending_stores() {
  for (const auto& [checked, earlier, value_before] : current->worker->pending_stores) {
    if (earlier == Record()) {
      check_tainted_value(current->taint, value_at(checked.address(), checked.size), checked.size,
                          checked.site);
    } else if (value_at(checked.address(), checked.size) != value_before) {
      report_race(checked, Access::Write, earlier);
    }
  }
  current->worker->pending_stores.clear();
}

}  // namespace

void suspect_race(const CheckedAccess& cell, Record earlier) {
  const CheckedAccess bytes{cell.allocation, cell.offset,
                            std::size_t{1} << cell.allocation.history.shift, cell.site};
  current->worker->pending_stores.push_back(
      {bytes, earlier, value_at(bytes.address(), bytes.size)});
}

void suspect_taint(const CheckedAccess& checked) {
  current->worker->pending_stores.push_back({checked, Record(), 0});
}

void settle_stores(Thread& thread) {
  if (!thread.worker->pending_stores.empty()) [[unlikely]]
    check_pending_stores();
}

}  // namespace sim
