// What staff enter by hand: marks.csv in the results folder, and a CSV of submission times.
#pragma once

#include <string>
#include <vector>

#include "classroom/import/sheet.hpp"
#include "classroom/marks/course_file.hpp"

namespace gpulab::classroom {

inline constexpr const char* marks_file_name = "marks.csv";

/// An override, or the mark for written work.
struct Mark {
  enum class Kind { task, written, late, extra, total };

  std::string origin;  ///< The file and row, for messages.
  std::string student;
  Kind kind = Kind::total;
  std::string item;  ///< The name of the task, of the written work, or else of the kind.
  double points = 0;
  std::string reason;
  std::string name = {};  ///< Optional. It shows a mistyped id.
};

/// A comma may stand for the point, but not where it could as well part thousands.
double read_mark(const Sheet& sheet, const SheetRow& row, const std::string& cell);

/// A row without points is still to be filled in, and gives no Mark. The file need not exist.
std::vector<Mark> load_marks(const fs::path& file, const tool::Lab& lab, const LabPolicy& policy);

struct GivenTime {
  std::string origin;
  std::string student;
  std::string time;  ///< read_time() accepts it.
  std::string reason = {};
};

std::vector<GivenTime> load_times(const LabPolicy& policy);

}  // namespace gpulab::classroom
