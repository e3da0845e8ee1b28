// Naming what a line writes, in the student's own words.
#pragma once

#include <string>
#include <string_view>

namespace harness::openmp {

struct Target {
  std::string name;         // "sum" or "counts[bin]"; empty if the line does not show it
  bool is_updated = false;  // whether the new value is made from the old, as by +=
};

/// clang places a store at its operator, and the call of a member function at its name. `column`
/// counts from 1.
Target target_of_write(std::string_view line, int column);

}  // namespace harness::openmp
