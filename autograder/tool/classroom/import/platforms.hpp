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
  std::string name = {};       ///< As the export has it.
  std::string full_name = {};  ///< As a roster has it. It is only shown, and never stored.

  const std::string& shown_name() const { return full_name.empty() ? name : full_name; }
};

/// The name of a student in an anonymous export from Canvas, whose id no gradebook knows.
inline constexpr const char* anonymous_name = "(anonymous)";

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

/// Canvas's team_2_1043_5551_a.cu may be 1043_5551_a.cu from user 2, as parse_upload() reads it, or
/// a.cu from user 1043 of the group "team_2". This is the second reading, if a name has one.
std::optional<Upload> parse_canvas_group(const std::string& top);

/// The platform whose pattern at least half of the names have, or else `folders`.
Platform detect_platform(const std::vector<std::string>& tops);

inline constexpr const char* gradescope_metadata_name = "submission_metadata.yml";

/// By the name of each submission's folder, with its slash.
std::map<std::string, Upload> parse_gradescope_metadata(const std::string& yaml);

}  // namespace gpulab::classroom
