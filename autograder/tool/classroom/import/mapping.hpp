// The CSV in which an instructor says whose a file is, or which task's.
#pragma once

#include <string>
#include <vector>

#include "classroom/import/platforms.hpp"
#include "grading/lab.hpp"

namespace gpulab::classroom {

struct MappingRule {
  std::string origin;  ///< The file and row, for messages.
  std::string path;    ///< In the export: a file, a folder, an archive, or a start and then *.
  Student student = {};
  std::string task = {};  ///< A task's name, or the file of some written work.
  bool ignore = false;

  bool covers(const std::string& file) const;

  /// Whether it covers an upload, or anything inside it. `top` is a name at the top of an export.
  bool concerns(const std::string& top) const;
};

std::vector<MappingRule> load_mapping(const fs::path& file, const tool::Lab& lab);

}  // namespace gpulab::classroom
