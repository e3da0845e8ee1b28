// Runs the lanes of a warp one after another. Each passes the processor straight to the next.
#pragma once

#include "core/findings.hpp"
#include "execution/worker.hpp"

namespace sim {

/// Runs each of the warp's ready lanes until it waits or ends.
void run_ready_lanes(Worker& worker, Warp& warp);

/// Moves the running thread into one of its warp's sets of lanes, and lets others run.
void wait_in(Lanes Warp::*set);

/// Ends the running thread as if its kernel had returned.
[[noreturn]] void end_thread();

/// Ends the running thread, and soon the launch, with the error that a GPU would give.
[[noreturn]] void fail_thread(Finding finding, cudaError_t error);

/// Ends the launch as soon as the scheduler has control.
void fail_launch(Finding finding, cudaError_t error);

}  // namespace sim
