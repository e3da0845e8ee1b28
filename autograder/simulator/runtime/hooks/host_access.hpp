// The stream of the host's accesses. Few matter: those to the arena, and to watched ranges.
#pragma once

#include "observers/bad_addresses.hpp"

namespace sim {

void host_access(const RawAccess& raw, Address caller);

/// The host's memcpy and memmove. What is unset in the source stays unset, and is no finding.
void host_copy(Address to, Address from, std::size_t bytes, Address caller);

/// The library call that the host is making in the device's place, or null.
const char* library_name();

/// Whether that call is a Thrust algorithm that a GPU would surely run.
bool in_device_algorithm();

/// How many of the program's lambdas and function objects such an algorithm is running.
[[gnu::tls_model("initial-exec")]] inline thread_local int running_functors = 0;
inline bool in_device_functor() { return running_functors > 0; }

/// What a library allocates on the host's heap would be device memory beside a GPU.
void note_library_allocation();

/// Gives the destination of a copy the source's pattern of set and unset bytes.
void copy_written_state(Allocation& to, Offset to_offset, const Allocation* from,
                        Offset from_offset, std::size_t bytes);

/// For the estimate of the running library call.
void count_library_product(double multiply_adds, std::size_t element_bytes);

}  // namespace sim
