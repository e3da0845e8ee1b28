// Reading and writing whole files. Each function throws an Error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {
namespace fs = std::filesystem;
}

namespace gpulab::tool {

std::string read_file(const fs::path& path);

/// Empty if there is no such file.
std::string read_if_there(const fs::path& path);

/// Writes all of the file or none of it, making its folder if need be.
void write_file(const fs::path& path, std::string_view contents);

/// The files in a folder that have one of the extensions (all, if none is given), sorted.
std::vector<fs::path> files_in(const fs::path& folder,
                               const std::vector<std::string>& extensions = {});

inline const std::vector<std::string> header_extensions = {".hpp", ".cuh", ".h"};

/// For after a failure, which a full disk may have caused under another name. Throws the Error of a
/// full disk if this folder's has hardly any bytes or inodes left.
void require_room(const fs::path& folder);

/// The path as a user would type it: relative if it is under the working directory.
std::string display_path(const fs::path& path);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace gpulab::tool
