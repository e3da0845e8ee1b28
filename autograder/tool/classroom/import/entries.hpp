// The files in a folder or an archive, one at a time. Nothing is unpacked under a name of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace gpulab::classroom {

/// A file or an archive cannot be read, or is past a limit. The message says why.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using ByteSink = std::function<void(std::string_view)>;

struct Entry {
  std::string path;          ///< UTF-8, with slashes. That of a folder ends with one.
  std::uint64_t size = 0;    ///< As declared, which need not be true.
  std::string refusal = {};  ///< Why it will not be read: "it is a link".
  std::function<void(const ByteSink&)> read = {};  ///< May be called once, during the visit.

  bool is_folder() const { return path.ends_with('/'); }
};

/// Throws Unreadable if the archive is damaged, or the folder itself cannot be listed.
void for_each_entry(const fs::path& source, const std::function<void(const Entry&)>& visit);

}  // namespace gpulab::classroom
