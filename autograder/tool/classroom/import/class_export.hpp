// Reads a whole class from a folder or a platform's export.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/import/mapping.hpp"
#include "classroom/import/roster.hpp"
#include "classroom/import/submission.hpp"
#include "grading/course.hpp"

namespace gpulab::classroom {

struct ClassExport {
  Platform platform = Platform::folders;
  std::vector<Submission> submissions = {};  ///< By id.
  std::vector<std::string> strays = {};      ///< What may be work, but is no known student's.
  std::set<std::string> tops = {};           ///< All the names at its top.
};

/// What is known of the class and the course, apart from the export.
struct Background {
  const Roster* roster = nullptr;
  std::vector<std::string> uploads = {};  ///< Names at the top of earlier exports.
  std::vector<std::string> mapped = {};   ///< The paths of the last run's mapping.
  std::map<std::string, std::string> other_labs =
      {};  ///< By their own and their tasks' files' names.
};

/// For Background::other_labs.
std::map<std::string, std::string> other_labs_files(const tool::Course& course,
                                                    const tool::Lab& lab);

/// The task files are copied into `scratch`. Throws an Error only if the export as a whole, or the
/// mapping, is at fault.
ClassExport read_export(const fs::path& source, const tool::Lab& lab,
                        std::optional<Platform> platform, const std::vector<MappingRule>& rules,
                        const fs::path& scratch, const Background& background = {});

/// Throws an Error if the export, which messages call `name`, seems to be another assignment's.
/// Zeros for a whole class are far likelier to be a wrong download than the truth.
void require_this_lab(const ClassExport& found, const std::string& name, const tool::Lab& lab,
                      const Background& background);

/// As against a folder or an archive.
bool is_one_file(const fs::path& source);

/// Whether this is one student's file, folder or archive, as against a class's.
bool is_own_work(const fs::path& source, const std::string& id, const tool::Lab& lab);

/// A class of that one student. Throws an Error if the work is not clear, or holds no task's file.
ClassExport read_own_work(const fs::path& source, const Student& student, const tool::Lab& lab,
                          const fs::path& scratch);

}  // namespace gpulab::classroom
