// The line of the task's file from which a call was made.
#pragma once

#include <string>
#include <vector>

#include "gpulab/harness/events.hpp"

namespace harness {

/// Taking one is cheap. Only places() looks up the line.
class CallSite {
 public:
  static CallSite here();

  /// The innermost line of the task's file, or nothing if none is on the stack.
  std::vector<Place> places(const std::string& note) const;

  bool operator==(const CallSite&) const = default;

 private:
  std::vector<void*> returns_;
};

}  // namespace harness
