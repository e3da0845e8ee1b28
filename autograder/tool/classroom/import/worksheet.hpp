// What Moodle's grading worksheet says of the work itself.
#pragma once

#include <set>
#include <string>

#include "classroom/marks/gradebook.hpp"

namespace gpulab::classroom {

struct WorksheetEntry {
  std::string time = {};  ///< Empty if it is not known.
  bool draft = false;
  std::set<std::string> extensions = {};  ///< As a Member has them.
};

class Worksheet {
 public:
  explicit Worksheet(const Gradebook& gradebook) : gradebook_(gradebook) {}

  /// For a student or a team from a Moodle export, or from folders.
  WorksheetEntry entry_for(const Student& student, Platform source) const;

 private:
  const Gradebook& gradebook_;
};

}  // namespace gpulab::classroom
