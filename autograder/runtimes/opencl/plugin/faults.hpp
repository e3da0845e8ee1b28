// The words for each fault in a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "shadow.hpp"
#include "site.hpp"
#include "watcher.hpp"

namespace watch {

enum class Space { global, local, item };

/// The element that an access is aimed at.
struct Target {
  Space space;
  std::string name;  // may be empty
  std::int64_t index;
  std::size_t elements;
};

/// One access: where in the source, by whom, and of what kind.
struct Deed {
  const Site& site;
  std::string who;
  Touch touch;
};

Fault race(const Target& target, const Deed& earlier, const Deed& later, bool in_one_group,
           bool across_barrier);
Fault out_of_bounds(const Target& target, const Deed& deed);
Fault null_buffer(const Deed& deed);
Fault unset_read(const Target& target, const Deed& deed);
Fault endless_loop(const Site& site, const std::string& who);

/// One of Oclgrind's own error reports, unless the plugin has better words for that fault.
std::optional<Fault> translate_report(const std::string& report);

}  // namespace watch
