// Puts into words an access to memory that is not there, not allowed, or not set.
#pragma once

#include <string>

#include "core/findings.hpp"
#include "hooks/host_heap.hpp"
#include "memory/allocation.hpp"

namespace sim {

struct RawAccess {
  Address address;
  std::size_t size;
  Access access;
};

/// The running thread, the library call, or the host.
std::string describe_actor();

/// The address is freed, beyond its allocation, constant, or in no allocation at all.
Finding explain_bad_access(const RawAccess& raw);
Finding explain_named_variable(const Allocation& variable, const RawAccess& raw);
Finding explain_misaligned(const RawAccess& raw, std::size_t alignment);
Finding explain_host_touching_device(const RawAccess& raw);
Finding explain_unset_read(const Allocation& allocation, Offset offset, std::size_t size,
                           SiteId site);
Finding explain_use_after_free(const Allocation& allocation, std::string note);

/// `role` is "source" or "destination".
Finding explain_long_copy(const char* call, std::size_t bytes, const char* role,
                          const HostRoom& room);
/// For a copy of `bytes` where there are only `room`.
const char* advice_on_size(std::size_t bytes, std::size_t room);
/// For an array that is copied to the host with parts unset.
std::string advice_on_unwritten_result(const Allocation& allocation);

/// An index beyond one dimension of a declared array. `name` may be empty.
Finding explain_bad_index(const std::string& name, long index, long extent);

}  // namespace sim
