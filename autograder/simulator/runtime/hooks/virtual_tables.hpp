// An object with virtual functions points to a table of them, on the side that built it. Here both
// sides share each table, so the runtime notes which of them has built objects that use it.
#pragma once

#include "observers/bad_addresses.hpp"

namespace sim {

/// A constructor on the running side makes an object point to `table`.
void note_virtual_table(Address table);

/// The first value of a __device__ variable, whose objects count as built on the device.
void note_device_objects(Range value);

/// Ends the thread if its read of constant data is a virtual call on an object from the host.
void check_virtual_call(const RawAccess& raw);

}  // namespace sim
