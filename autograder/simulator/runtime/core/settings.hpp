// What the environment asks of a run, and where its results go.
#pragma once

#include <cstdint>
#include <string>

namespace sim {

struct Settings {
  const char* events_file;  // null when findings go to standard error
  bool launch_events;
  bool launch_details;  // see observers/details.hpp
  bool checks;          // for races and for unset reads
  std::uint64_t seed;
  std::uint64_t max_steps;  // 0 for the default
};

Settings read_settings();

/// Appends one line to the events file, if there is one.
void write_event(const std::string& json);

}  // namespace sim
