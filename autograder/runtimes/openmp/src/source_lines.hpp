// From the program's addresses to the task's file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace harness::openmp {

struct Position {
  int line;
  int column;  // from 1
};

/// Where the innermost of these calls that lies in the task's file was made.
std::optional<Position> position_in_task(std::span<const std::uintptr_t> return_addresses);

}  // namespace harness::openmp
