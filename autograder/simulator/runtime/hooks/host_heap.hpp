// The sizes of the program's own blocks on the host's heap, so that a copy cannot overrun one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/program.hpp"

namespace sim {

/// How much host memory there is from some address on.
struct HostRoom {
  std::size_t bytes = SIZE_MAX;  // if that is not known
  Address allocated_by = 0;
  bool is_reserved_beyond = false;  // it ends at a std::vector's size, short of its capacity
};

/// Returns `block`, which may be null.
void* note_host_block(void* block, std::size_t bytes, Address caller);

HostRoom host_room_at(Address address);

}  // namespace sim
