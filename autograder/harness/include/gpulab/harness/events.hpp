// How a runtime other than CUDA tells grading what it saw. The simulator writes the same lines.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace harness {

struct Place {
  std::string file;
  int line = 0;
  std::string note = {};
};

struct Finding {
  std::string kind;
  std::string message;
  std::string advice = {};
  std::vector<Place> places = {};
  bool is_error = true;
};

using Counters = std::map<std::string, std::uint64_t>;

/// The counts of each line of the task's file.
using LineCounters = std::map<int, Counters>;

// Each writes at once, so that a crash loses nothing. Without GPULAB_EVENTS, to standard error.
void report_finding(const Finding& finding);
void report_section(const std::string& name, std::size_t elements, const Counters& counters,
                    const LineCounters& lines = {});

/// The name of the task's file, a copy of which is in the working folder.
std::string task_file();

/// The name of the pass that is running. Empty if a person started the program.
std::string current_pass();

}  // namespace harness
