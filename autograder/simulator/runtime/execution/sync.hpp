// Where threads meet: barriers, and the operations that a warp's lanes do together.
#pragma once

#include "execution/threads.hpp"

namespace sim {

/// Completes each warp operation whose lanes have all arrived, and makes them ready.
void complete_warp_ops(Warp& warp);

/// Explains a warp operation that can never complete, and fails the launch.
void report_stuck_warp_op(const Warp& warp);

/// For a block in which no thread can run: releases its barrier, or fails the launch.
void complete_barrier(Block& block);

/// Reports a tainted thread's store or atomic if the value is plainly an absent lane's.
void check_tainted_value(const Taint& taint, std::uint64_t bits, std::size_t size, SiteId site);

/// The running thread, or the end of the program if host code has called `function`.
Thread& device_thread(const char* function);

}  // namespace sim
