// Each __shared__ variable has one address for all blocks of a worker. A block claims it on first
// use, and the data of another resident block is put aside until that block claims it back.
#pragma once

#include <vector>

#include "memory/allocation.hpp"

namespace sim {

struct SharedClaim {
  Allocation* allocation;
  // While another block holds the variable:
  std::vector<char> data;
  ByteSet written;
  History history;
};

void claim_shared(Allocation& allocation, Block& block);
void release_shared(Block& block);

}  // namespace sim
