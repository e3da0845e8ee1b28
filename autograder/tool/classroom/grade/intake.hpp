// Decides what a run grades: an export with the partners that it names and the work from earlier
// runs that it does not replace, or one student's work.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade/results_folder.hpp"
#include "classroom/import/class_export.hpp"
#include "classroom/marks/course_file.hpp"
#include "classroom/marks/gradebook.hpp"

namespace gpulab::classroom {

struct Intake {
  std::vector<Submission> submissions;  ///< By id.
  ClassState state;                     ///< As it will be once they are graded.
  std::vector<std::string> remarks = {};
  std::vector<std::string> carried = {};  ///< Students whose work is from an earlier export.
};

struct IntakeContext {
  const ClassState& before;
  const ResultsFolder& results;
  const LabPolicy& policy;
  const Gradebook* gradebook;  ///< This lab's own, from --gradebook. It may be null.
  const Roster* roster;        ///< The course's. It may be null.
  std::vector<MappingRule> rules = {};
  std::string source = {};  ///< The export's path, from the results folder.

  const Roster* nearest_roster() const { return gradebook ? &gradebook->roster() : roster; }
};

Intake take_class(const ClassExport& source, const IntakeContext& context);

/// `source` holds this student's work. The rest of the class stays as it is.
Intake take_student(const ClassExport& source, const std::string& id, const IntakeContext& context);

}  // namespace gpulab::classroom
