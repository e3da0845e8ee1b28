// The copies of Hopper's tensor memory accelerator (TMA), between global and shared memory.
#pragma once

#include <span>

#include "core/program.hpp"

namespace sim {

struct BulkCopy {
  Address shared;
  Address barrier;  // that counts a load's bytes; 0 for a store
  Address caller;
};

/// cp.async.bulk, for the running thread.
void copy_bulk(const BulkCopy& copy, Address global, std::uint32_t bytes);

/// cp.async.bulk.tensor, for the running thread.
void copy_tensor_box(const BulkCopy& copy, Address map, std::span<const std::int32_t> corner);

}  // namespace sim
