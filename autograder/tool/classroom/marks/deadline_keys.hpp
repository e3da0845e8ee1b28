// The keys of the course file that concern time.
#pragma once

#include <optional>
#include <vector>

#include "base/toml_table.hpp"
#include "classroom/marks/lateness.hpp"

namespace gpulab::classroom {

/// `zone_key` names the key that gives the zone, if it is there; otherwise `time_zone` does.
TimeHabits read_habits(const tool::TomlTable& top, const char* zone_key);

/// `lab` is a [[lab]] entry, and `extensions` are the [[extension]] entries for it.
std::optional<Deadline> read_deadline(const tool::TomlTable& top, const tool::TomlTable& lab,
                                      const std::vector<tool::TomlTable>& extensions);

}  // namespace gpulab::classroom
