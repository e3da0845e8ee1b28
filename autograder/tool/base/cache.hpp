// Keeps the results of slow work, each in a folder named after everything that went into it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace gpulab::tool {

/// A digest of the inputs of some work. It guards against accidents, not against forgery.
/// Grade folders store these digests, and staff entries are tied to them, so they must not change.
class Key {
 public:
  Key& add(std::string_view text);

  /// Adds a file's size and time of change, or those of all the files under a folder.
  Key& add_stamp(const fs::path& path);

  std::string text() const;

 private:
  std::uint64_t digest_ = 0;
};

/// Several threads and processes may use one cache at once.
class Cache {
 public:
  explicit Cache(fs::path folder) : folder_(std::move(folder)) {}

  /// Returns the entry's folder. If there is none yet, `make` fills an empty folder and says
  /// whether the result is worth keeping; if it is not, or `make` throws, nothing is kept and the
  /// path returned is empty.
  fs::path get(const Key& key, const std::function<bool(const fs::path&)>& make) const;

  /// Removes the entries that were used longest ago, until the rest fit. Entries used in the last
  /// `spare_seconds` stay, since another command may be running them.
  void trim(std::uintmax_t max_bytes = std::uintmax_t{512} << 20, int spare_seconds = 600) const;

 private:
  fs::path folder_;
};

}  // namespace gpulab::tool
