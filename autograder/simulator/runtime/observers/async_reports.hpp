// Puts into words the races with bulk copies and wgmma.
#pragma once

#include <optional>

#include "observers/races.hpp"

namespace sim {

/// "thread (0,0,0) of block (0,0,0) reads it"
std::string describe_use(const Thread& thread, Access access);

/// For an access that comes after no wait for the earlier operation. An ordinary one has no `kind`.
void report_missing_wait(const CheckedAccess& checked, const Thread& thread, Access access,
                         std::optional<AsyncKind> kind, const AsyncAccess& earlier);

// For an operation that the thread starts, and an earlier ordinary access.
void report_missing_barrier(const CheckedAccess& chunk, const Thread& thread, AsyncKind kind,
                            Record earlier);
void report_missing_proxy_fence(const CheckedAccess& chunk, const Thread& thread, AsyncKind kind,
                                Record write);

/// For a block that has ended.
void report_unfinished_stores(const Block& block);

}  // namespace sim
