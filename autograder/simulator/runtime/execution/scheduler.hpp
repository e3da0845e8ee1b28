// Runs a grid. A worker runs one block at a time, and one warp of it at a time. More blocks become
// resident only while a thread is waiting for memory to change.
#pragma once

namespace sim {

/// Runs the device's launch.
void run_grid();

}  // namespace sim
