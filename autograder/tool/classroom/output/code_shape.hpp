// What is left of a source file without its names, comments and layout, and how to compare that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grading/results.hpp"

namespace gpulab::classroom {

/// A hash for each token: a keyword, a number, a sign, or "a name".
using Shape = std::vector<std::uint32_t>;

/// For any of the course's languages. Strings are read as code, since they may hold kernels.
Shape shape_of(const tool::Source& source);

/// Every run of a few tokens in a shape, for finding where another shape has the same.
class TokenRuns {
 public:
  explicit TokenRuns(const Shape& shape);

  /// For each token of `other`, whether it lies in a run that this shape has too.
  std::vector<bool> found_in(const Shape& other) const;

 private:
  std::vector<std::uint64_t> sorted_;
};

}  // namespace gpulab::classroom
