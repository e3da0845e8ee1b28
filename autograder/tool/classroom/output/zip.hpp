// Writes zip archives.
#pragma once

#include <string>
#include <vector>

namespace gpulab::classroom {

struct ZipEntry {
  std::string path;  ///< UTF-8, with slashes.
  std::string bytes;
  bool executable = false;
};

std::string zip_bytes(const std::vector<ZipEntry>& entries);

}  // namespace gpulab::classroom
