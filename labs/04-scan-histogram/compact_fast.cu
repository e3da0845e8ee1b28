// Challenge: compaction in one pass over memory. A block packs the kept values of its tile into
// shared memory, and learns where they belong by decoupled look-back, as in scan_fast.
#include <gpulab/gpulab.hpp>

#include "scan_histogram.hpp"

namespace {

// TODO: write one kernel that reads each value once and writes each kept value once. The
// lecture's section "Compaction in one pass" says how. Start from scan_fast.

}  // namespace

void compact_fast(const int* values, int n, int threshold, int* kept, int* count) {
  // TODO: clear the tiles' statuses, and launch the kernel. Delete the next line.
  gpulab::not_started();
}
