// Reads a whole class from a folder or a platform's export.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/mapping.hpp"
#include "classroom/submission.hpp"
#include "grading/lab.hpp"

namespace gpulab::classroom {

struct ClassExport {
  Platform platform = Platform::folders;
  std::vector<Submission> submissions = {};  ///< By id.
  std::vector<std::string> strays = {};      ///< What may be work, but is no known student's.
};

/// The task files are copied into `scratch`. Throws an Error only if the export as a whole, or the
/// mapping, is at fault.
ClassExport read_export(const std::filesystem::path& source, const grading::Lab& lab,
                        std::optional<Platform> platform, const std::vector<MappingRule>& rules,
                        const std::filesystem::path& scratch);

/// Whether this is one student's file, folder or archive, as against a class's.
bool is_own_work(const std::filesystem::path& source, const std::string& id,
                 const grading::Lab& lab);

/// A class of that one student. Throws an Error if the work is not clear, or holds no task's file.
ClassExport read_own_work(const std::filesystem::path& source, const Student& student,
                          const grading::Lab& lab, const std::filesystem::path& scratch);

}  // namespace gpulab::classroom
