// What the readers and writers of files throw.
#pragma once

#include <stdexcept>

namespace gpulab {

/// A fault in a file. what() reads "FILE: cause", or "FILE:LINE: cause" for text.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace gpulab
