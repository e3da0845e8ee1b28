// The one kind of error that is not the student's.
#pragma once

#include <stdexcept>

namespace gpulab::tool {

/// Wrong usage, a faulty lab, or something missing from the machine. The message names the cause
/// and, where there is one, the command that fixes it. The tool prints it and exits 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gpulab::tool
