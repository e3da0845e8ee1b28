// Names of people and files, as they come from other systems.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab::classroom {

/// One line of UTF-8 with its accents composed. Bytes that are not UTF-8 are taken for Latin-1.
std::string clean_name(std::string_view bytes);

/// For comparing: without case, and with each run of spaces of any kind made one space.
std::string folded_name(std::string_view text);

/// The folded words of a person's or a group's name, as far as Moodle keeps them in a file's name.
std::vector<std::string> words_in_file_name(std::string_view name);

/// The parts of a path between its slashes, without "." and empty ones.
std::vector<std::string> path_parts(std::string_view path);

/// The first part of a path, with its slash if it is a folder.
std::string top_of(const std::string& path);

/// Whether an operating system or a tool made this part of a path: __MACOSX, .git, Thumbs.db.
bool is_litter(const std::string& part);

bool is_archive_name(const std::string& name);
std::string without_archive_extension(const std::string& name);

/// The name in lower case, without what platforms, browsers and editors add to a second copy:
/// "saxpy.cu" for "Saxpy (2).cu", "saxpy-1.cu", "saxpy copy.cu" or "saxpy.cu.txt".
std::string original_name(const std::string& name);

}  // namespace gpulab::classroom
