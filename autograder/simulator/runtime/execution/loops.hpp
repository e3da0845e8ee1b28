// Notices threads that wait for a value in memory, so that they give way to the one that will set
// it.
#pragma once

#include "execution/threads.hpp"

namespace sim {

/// Called before a volatile read, or an atomic that will change nothing. It lets other threads
/// run first if this one has just seen the same value there, and then returns true.
bool give_way_if_polling(Address address, std::size_t size, Address caller);

}  // namespace sim
