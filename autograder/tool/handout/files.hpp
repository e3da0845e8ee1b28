// Files held in memory on their way into a handout, a student's copy or an archive.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::handout {

struct File {
  std::string bytes;
  bool executable = false;
  bool work = false;     ///< A student is meant to edit it.
  std::string lab = {};  ///< The lab that it comes with. Empty for the tool's own files.
};

/// By path from the top folder, with slashes.
using Files = std::map<std::string, File>;

File load_file(const fs::path& path);

/// Writes all of the file or none of it.
void save_file(const fs::path& path, const File& file);

void make_executable(const fs::path& path);

/// Whether anything is there, be it a link that leads nowhere.
bool is_taken(const fs::path& path);

/// Whether a relative path names something inside the folder that it starts from.
bool stays_inside(const std::string& path);

/// Whether a name is hidden, or is what editors, compilers and merges leave behind.
bool is_leftover(const std::string& name);

using NameFilter = std::function<bool(const std::string&)>;

/// The files under ROOT/FOLDER, as sorted paths from `root`. Files and folders whose names are
/// `skipped` are passed over, and links to folders are not followed.
std::vector<std::string> files_under(const fs::path& root, const std::string& folder,
                                     const NameFilter& skipped = is_leftover);

/// Removes ROOT/PATH, and the folders that this leaves empty.
void remove_with_folders(const fs::path& root, const std::string& path);

/// Text as UTF-8 with LF line ends; anything else as it is.
std::string text_of(const std::string& bytes);

/// The same on every machine, and for the same text in any encoding and with any line ends.
/// It guards against accidents, not against forgery.
std::string digest(const std::string& bytes);

/// Empty if nothing is there. What is not a file has a digest that no file has.
std::string digest_of_file(const fs::path& path);

/// The first few names, indented, one to a line.
std::string listing(const std::vector<std::string>& names);

}  // namespace gpulab::handout
