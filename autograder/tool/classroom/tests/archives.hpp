// Makes the archives that the tests hand in.
#pragma once

#include <string>
#include <vector>

namespace gpulab::classroom {

struct Packed {
  std::string path;
  std::string bytes = {};
  std::string link = {};   ///< If set, the member is a symbolic link to this.
  std::size_t repeat = 1;  ///< How many times the bytes follow each other.
};

std::string zip(const std::vector<Packed>& members);
std::string tar_gz(const std::vector<Packed>& members);

}  // namespace gpulab::classroom
