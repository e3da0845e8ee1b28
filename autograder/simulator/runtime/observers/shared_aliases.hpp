// Finds a read through one `extern __shared__` name of what another name has overwritten.
#pragma once

#include <map>
#include <string_view>

#include "core/sites.hpp"

namespace sim {

struct AliasStore {
  std::string_view name;
  std::size_t struct_bytes = 0;  // 0 for a number
  SiteId site = no_site;
};

/// For each element: the latest store, and the latest before it through another name.
using AliasStores = std::map<Address, std::pair<AliasStore, AliasStore>>;

}  // namespace sim
