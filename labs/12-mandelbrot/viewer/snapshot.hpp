// Saving a picture without losing an earlier one.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <gpulab/image_file.hpp>
#include <stdexcept>
#include <string>

#include "viewer/notes.hpp"

/// Saves it in this folder as the first free one of mandelbrot-001.png, mandelbrot-002.png...
inline std::string save_snapshot(const gpulab::Image& picture) {
  for (int number = 1;; ++number) {
    std::string name = formatted("mandelbrot-%03d.png", number);
    // With "x", to make the file is to claim the name, even against a second viewer.
    std::FILE* claim = std::fopen(name.c_str(), "wx");
    if (claim == nullptr && errno == EEXIST) continue;
    if (claim == nullptr) throw std::runtime_error(name + ": " + std::strerror(errno));
    std::fclose(claim);
    try {
      gpulab::save_image(picture, name);
    } catch (...) {
      std::remove(name.c_str());
      throw;
    }
    return name;
  }
}
