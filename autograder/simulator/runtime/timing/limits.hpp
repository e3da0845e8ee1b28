// What can set the time of a launch. lectures/00-time-model.md explains the model.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sim {

enum class Limit : std::uint8_t {
  Launch,
  BlockStarts,
  Dram,
  L2,
  L1,
  Instructions,
  TensorCores,
  Atomics,
  Latency
};

inline constexpr auto limit_names =
    std::to_array<const char*>({"launch", "block-starts", "dram", "l2", "l1-and-shared",
                                "instructions", "tensor-cores", "atomics", "latency"});

/// An amount for each limit.
struct ByLimit {
  std::array<double, limit_names.size()> values{};

  double& operator[](Limit limit) { return values[static_cast<std::size_t>(limit)]; }
  double operator[](Limit limit) const { return values[static_cast<std::size_t>(limit)]; }
};

}  // namespace sim
