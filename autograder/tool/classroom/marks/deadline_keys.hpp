// The keys of the course file that concern time.
#pragma once

#include <optional>
#include <vector>

#include "classroom/lateness.hpp"
#include "grading/toml_table.hpp"

namespace gpulab::classroom {

/// `zone_key` names the key that gives the zone, if it is there; otherwise `time_zone` does.
TimeHabits read_habits(const grading::TomlTable& top, const char* zone_key);

/// `lab` is a [[lab]] entry, and `extensions` are the [[extension]] entries for it.
std::optional<Deadline> read_deadline(const grading::TomlTable& top, const grading::TomlTable& lab,
                                      const std::vector<grading::TomlTable>& extensions);

}  // namespace gpulab::classroom
