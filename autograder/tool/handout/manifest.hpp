// handout.toml, which says what a handout held when it was written. It is how `update` tells a
// student's edits from the course's, and how `release` knows a folder of its own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/handout_commands.hpp"

namespace gpulab::handout {

using cli::manifest_name;

struct Record {
  std::string digest;
  bool work = false;
  std::string lab = {};

  bool operator==(const Record&) const = default;
};

struct Manifest {
  std::int64_t released = 0;  ///< Milliseconds since 1970.
  std::map<std::string, Record> files = {};

  std::vector<std::string> labs() const;

  /// Empty for a file that the handout did not have.
  std::string digest_of(const std::string& path) const;

  /// `released`, for people.
  std::string date() const;

  std::string text() const;
};

/// Nothing if the folder has no manifest. Throws an Error if it has a damaged one.
std::optional<Manifest> load_manifest(const fs::path& folder);

}  // namespace gpulab::handout
