// Reads what a simulated program and the test harness write down as they run.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grading/results.hpp"

namespace gpulab::tool {

struct Events {
  std::vector<Finding> findings;  ///< Causes before their symptoms.
  std::vector<Launch> launches;
  std::vector<Operation> timeline;
  std::vector<Section> sections;  ///< The measured ones, which have a name.
  std::string progress;           ///< How far a long run had come, as a sentence.
};

/// Reads the simulator's JSON lines. A line that is not a whole event is passed over, since a
/// program may be killed in the middle of one.
Events parse_events(std::string_view text);

/// What the harness writes when a test has run to its end.
struct Record {
  TestStatus status = TestStatus::failed;
  std::optional<Failure> failure = {};  ///< The first, if the test failed.
};

/// Returns nothing unless the text is a whole record.
std::optional<Record> parse_record(std::string_view text);

}  // namespace gpulab::tool
