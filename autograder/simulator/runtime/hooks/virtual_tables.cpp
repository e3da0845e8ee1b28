#include "hooks/virtual_tables.hpp"

#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "execution/lanes.hpp"
#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

/// Whether only the host has used each table. Destructors still ask after main() has ended.
std::map<Address, bool>& host_only_tables() {
  static auto& tables = *new std::map<Address, bool>;
  return tables;
}

bool points_into_program(Address word) {
  return program_image().contains(*pointer_to<Address>(word));
}

/// The table that `entry` lies in, if only the host has used it. A zero comes before each table.
std::optional<Address> host_table_of(Address entry) {
  auto table = host_only_tables().upper_bound(entry);
  if (table == host_only_tables().begin()) return std::nullopt;
  --table;
  if (!table->second) return std::nullopt;
  for (Address word = table->first; word < entry; word += sizeof(Address)) {
    if (!points_into_program(word)) return std::nullopt;
  }
  return table->first;
}

// The compiler can build a constant object with no constructor, so look for the host's one.
bool is_on_device(Address table) {
  const auto holds_it = [&](Range range) {
    return memmem(pointer_to(range.first), range.size, &table, sizeof table) != nullptr;
  };
  return holds_it(device.launch.parameters()) ||
         std::ranges::any_of(device.arena.live(), [&](Allocation* allocation) {
           if (allocation->space == Space::Shared || allocation->origin == Origin::DeviceHeap)
             return false;
           device.arena.open(*allocation);
           return holds_it({allocation->base, allocation->capacity});
         });
}

bool is_host_entry(Address entry) {
  const RuntimeLock lock(device.worker_mutex);
  const std::optional<Address> table = host_table_of(entry);
  return table && is_on_device(*table);
}

}  // namespace

void note_virtual_table(Address table) {
  const bool on_host = current == nullptr && library_name() == nullptr;
  const RuntimeLock lock(device.worker_mutex);
  host_only_tables().try_emplace(table, on_host).first->second &= on_host;
}

void note_device_objects(Range value) {
  if (value.first % sizeof(Address) != 0) return;
  const RuntimeLock lock(device.worker_mutex);
  for (Address offset = 0; offset + sizeof(Address) <= value.size; offset += sizeof(Address)) {
    const Address word = value.first + offset;
    if (points_into_program(word)) host_only_tables()[*pointer_to<Address>(word)] = false;
  }
}

void check_virtual_call(const RawAccess& raw) {
  if (raw.size != sizeof(Address) || !points_into_program(raw.address)) return;
  [[gnu::tls_model("initial-exec")]] thread_local std::array<Address, 64> allowed;
  Address& known = allowed[raw.address / sizeof(Address) % allowed.size()];
  if (known != raw.address && is_host_entry(raw.address)) {
    fail_thread(
        {Kind::HostPointer,
         fmt::format("`{}` calls a virtual function of an object that the host built",
                     device.launch.name()),
         "The object holds a hidden pointer to the host's functions, and a copy keeps it. "
         "Build the object in a kernel, with `new`.",
         {{site_here(), describe_actor() + " calls it"}, {device.launch.site, "launched here"}}},
        cudaErrorIllegalAddress);
  }
  known = raw.address;
}

}  // namespace sim
