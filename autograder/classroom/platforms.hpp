// How each learning platform names the files in its export.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::classroom {

enum class Platform { folders, canvas, moodle, blackboard, brightspace, gradescope };

std::string platform_name(Platform platform);  ///< As --platform takes it.
Platform platform_called(const std::string& name);

struct Student {
  std::string id;
  std::string name = {};
};

/// What a name at the top of an export says.
struct Upload {
  std::vector<Student> owners;  ///< Partners share an upload.
  std::string file = {};        ///< The student's own name for it. Empty for a folder.
  std::string series = {};      ///< Of the uploads in one series, only the latest count.
  std::string time = {};        ///< Sorts as text. Empty if it is not known.
  bool late = false;
  std::string handed_in = {};  ///< A date and a time, where the export has them.
  std::string top = {};        ///< The name itself.
};

/// `top` is a file's name, or a folder's with a slash. A Gradescope name has no owners until its
/// metadata is read.
std::optional<Upload> parse_upload(Platform platform, const std::string& top);

/// The platform whose pattern at least half of the names have, or else `folders`.
Platform detect_platform(const std::vector<std::string>& tops);

inline constexpr const char* gradescope_metadata_name = "submission_metadata.yml";

/// By the name of each submission's folder, with its slash.
std::map<std::string, Upload> parse_gradescope_metadata(const std::string& yaml);

}  // namespace gpulab::classroom
