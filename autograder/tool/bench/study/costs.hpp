// The prices and wattages that the user wrote down. There are no others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::study {

struct Cost {
  std::string name;
  std::optional<double> price = {}, watts = {};
  std::string source = {};
};

struct Costs {
  std::string file = {};  ///< As the report should name it.
  std::string currency = {};
  std::vector<Cost> devices = {};

  /// The entry whose name stands in the device's as whole words, in either case, or null. Of
  /// several, it is the longest: "RTX 4070 Ti" before "RTX 4070".
  const Cost* of(const std::string& device) const;
};

/// Throws an Error with the line and the cause if anything is wrong.
Costs load_costs(const fs::path& file);

}  // namespace gpulab::study
