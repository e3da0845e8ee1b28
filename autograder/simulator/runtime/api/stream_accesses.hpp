// Shows the race detector what a copy, a memset or a stream-ordered allocation touches.
#pragma once

#include "execution/streams.hpp"
#include "observers/races.hpp"

namespace sim {

/// An access in the default stream, made while there was no other stream for it to race with.
struct PostponedAccess {
  CheckedAccess checked;
  std::uint64_t serial;  // of the allocation, which may have been freed since
  Record record;
};

/// When an access is over: as its call returns, by the time a new stream exists, or at a wait.
enum class Ends : std::uint8_t { WithCall, Soon, Later };

/// For the running operation.
void observe_in_stream(const CheckedAccess& checked, Access access, Ends ends);

/// To the race detector, allocating or freeing in a stream is a write of every byte.
void claim_in_stream(Allocation& allocation, Stream& stream, const char* call, SiteId site,
                     Ends ends);

/// Call this when a stream appears that does not wait for the default stream.
void record_postponed_accesses();

}  // namespace sim
