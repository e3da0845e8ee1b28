#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::tool {
namespace {

[[noreturn]] void fail(const char* action, const fs::path& path, int number) {
  throw Error(fmt::format("cannot {} {}: {}", action, display_path(path),
                          std::generic_category().message(number)));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) fail("make the folder", folder, error.value());
}

/// Returns 0, or the number of the error.
int write_in_place(const fs::path& path, std::string_view contents) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return errno;
  int number = 0;
  while (!contents.empty() && number == 0) {
    const ssize_t count = write(file, contents.data(), contents.size());
    if (count >= 0) contents.remove_prefix(count);
    if (count < 0 && errno != EINTR) number = errno;
  }
  if (close(file) != 0 && number == 0) number = errno;
  return number;
}

}  // namespace

std::string read_file(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail("read", path, errno);
  std::string contents;
  std::array<char, 65536> buffer;
  ssize_t count = 0;
  while ((count = read(file, buffer.data(), buffer.size())) > 0) {
    contents.append(buffer.data(), count);
  }
  const int number = errno;
  close(file);
  if (count < 0) fail("read", path, number);
  return contents;
}

std::string read_if_there(const fs::path& path) { return fs::exists(path) ? read_file(path) : ""; }

void write_file(const fs::path& path, std::string_view contents) {
  make_folder(path.parent_path());
  std::error_code error;
  // A link, a pipe or a device such as /dev/stdout must be written to, not replaced.
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    if (const int number = write_in_place(path, contents)) fail("write", path, number);
    return;
  }
  const fs::path draft = fmt::format("{}.{}.tmp", path.string(), gettid());
  int number = write_in_place(draft, contents);
  if (number == 0 && rename(draft.c_str(), path.c_str()) != 0) number = errno;
  if (number != 0) {
    fs::remove(draft, error);
    fail("write", path, number);
  }
}

std::vector<fs::path> files_in(const fs::path& folder, const std::vector<std::string>& extensions) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const bool wanted = extensions.empty() || contains(extensions, entry.path().extension());
    std::error_code ignored;
    if (wanted && entry.is_regular_file(ignored)) files.push_back(entry.path());
  }
  if (error) fail("read the folder", folder, error.value());
  std::ranges::sort(files);
  return files;
}

void require_room(const fs::path& folder) {
  // A compiler that has failed has removed its files, so a little room is no proof.
  constexpr std::uintmax_t least_bytes = 32 << 20;
  constexpr std::uintmax_t least_inodes = 64;
  struct statvfs disk = {};
  if (statvfs(folder.c_str(), &disk) != 0) return;
  // A file system that does not count one of them reports a total of zero.
  if ((disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < least_bytes) ||
      (disk.f_files > 0 && disk.f_favail < least_inodes)) {
    fail("write to", folder, ENOSPC);
  }
}

std::string display_path(const fs::path& path) {
  std::error_code error;
  const fs::path relative = path.lexically_relative(fs::current_path(error));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  make_folder(parent);
  std::string name = (fs::absolute(parent) / "gpulab-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) fail("make a folder in", parent, errno);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gpulab::tool
