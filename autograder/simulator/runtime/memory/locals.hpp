// Checks on a thread's stack: unset variables, overruns of arrays, and the depth of recursion.
#pragma once

#include "gpulab_sim/abi.hpp"
#include "memory/history.hpp"

namespace sim {

/// For an access of the running thread that falls in no allocation.
void check_local_access(Address address, std::size_t size, Access access, Address caller);

/// The part of that which looks for unset variables and overruns.
void check_local_variables(Address address, std::size_t size, Access access, Address caller);

void stop_watching(const gpulab_sim::abi::LocalState& local);

}  // namespace sim
