// Making the task's allocations the same in every run.
#pragma once

namespace harness::openmp {

/// Uses up the small blocks that have been freed. The next ones then lie side by side from the
/// start of a cache line, so that false sharing does not depend on what the harness did before.
void level_heap();

}  // namespace harness::openmp
