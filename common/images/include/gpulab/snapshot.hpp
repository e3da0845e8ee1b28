// Saving a picture without losing an earlier one. Link with -lpng -ljpeg.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

#include "gpulab/image_file.hpp"

namespace gpulab {

/// Saves it as the first free one of STEM-001.png, STEM-002.png..., and returns that name.
inline std::string save_snapshot(const Image& picture, const std::string& stem) {
  for (int number = 1;; ++number) {
    const char* zeros = number < 10 ? "-00" : number < 100 ? "-0" : "-";
    std::string name = stem + zeros + std::to_string(number) + ".png";
    // With "x", to make the file is to claim the name, even against a second viewer.
    std::FILE* claim = std::fopen(name.c_str(), "wx");
    if (claim == nullptr && errno == EEXIST) continue;
    if (claim == nullptr) throw std::runtime_error(name + ": " + std::strerror(errno));
    std::fclose(claim);
    try {
      save_image(picture, name);
    } catch (...) {
      std::remove(name.c_str());
      throw;
    }
    return name;
  }
}

}  // namespace gpulab
