#include "base/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "base/error.hpp"

namespace gpulab::tool {
namespace {

/// All zero if there is no such file.
struct stat status_of(const fs::path& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 ? status : decltype(status){};
}

std::uintmax_t disk_usage(const fs::path& folder) {
  constexpr int block_bytes = 512;
  std::uintmax_t blocks = status_of(folder).st_blocks;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    blocks += status_of(entry->path()).st_blocks;
  }
  return blocks * block_bytes;
}

}  // namespace

Key& Key::add(std::string_view text) {
  digest_ = std::hash<std::string>{}(fmt::format("{} {}", digest_, text));
  return *this;
}

Key& Key::add_stamp(const fs::path& path) {
  std::vector<fs::path> files = {path};
  if (fs::is_directory(path)) {
    files.clear();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (!entry.is_directory()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
  }
  for (const fs::path& file : files) {
    const struct stat status = status_of(file);
    add(fmt::format("{} {} {} {}", file.string(), status.st_size, status.st_mtim.tv_sec,
                    status.st_mtim.tv_nsec));
  }
  return *this;
}

std::string Key::text() const { return fmt::format("{:016x}", digest_); }

fs::path Cache::get(const Key& key, const std::function<bool(const fs::path&)>& make) const {
  fs::path entry = folder_ / key.text();
  // A folder's time of change says when the entry was last used.
  if (utimensat(AT_FDCWD, entry.c_str(), nullptr, 0) == 0) return entry;

  const TemporaryFolder draft(folder_);
  if (!make(draft.path())) return {};
  std::error_code error;
  fs::rename(draft.path(), entry, error);
  // If another command got there first, its entry is as good as ours.
  if (error && !fs::is_directory(entry)) {
    throw Error(fmt::format("cannot write {}: {}", entry.string(), error.message()));
  }
  return entry;
}

void Cache::trim(std::uintmax_t max_bytes, int spare_seconds) const {
  const std::time_t cutoff = std::time(nullptr) - spare_seconds;
  const auto is_spared = [&](std::time_t used) { return spare_seconds > 0 && used > cutoff; };

  // Adding up the sizes takes a while, so it is not done again soon.
  const fs::path last_trim = folder_ / ".trimmed";
  if (is_spared(status_of(last_trim).st_mtime)) return;
  write_file(last_trim, "");

  std::vector<std::pair<std::time_t, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path() != last_trim) entries.emplace_back(status_of(entry).st_mtime, entry);
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : entries) {
    bytes += disk_usage(entry);
    if (bytes <= max_bytes || is_spared(used)) continue;
    // Moved away first, so that nobody finds half an entry.
    const TemporaryFolder bin(folder_);
    std::error_code ignored;
    fs::rename(entry, bin.path() / "entry", ignored);
  }
}

}  // namespace gpulab::tool
