// Reading and writing whole files. Each function throws an Error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::tool {

std::string read_file(const std::filesystem::path& path);

/// Writes all of the file or none of it, making its folder if need be.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// The files in a folder that have one of the extensions (all, if none is given), sorted.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::vector<std::string>& extensions = {});

/// For after a failure, which a full disk may have caused under another name. Throws the Error of a
/// full disk if this folder's has hardly any bytes or inodes left.
void require_room(const std::filesystem::path& folder);

/// The path as a user would type it: relative if it is under the working directory.
std::string display_path(const std::filesystem::path& path);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gpulab::tool
