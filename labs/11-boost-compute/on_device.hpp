// What view.cpp and bench.cpp share: a queue, and the way of a picture to the device and back.
#pragma once

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/container/vector.hpp>
#include <gpulab/image.hpp>
#include <gpulab/opencl_device.hpp>
#include <vector>

#include "pictures.hpp"

inline compute::command_queue make_queue(const gpulab::opencl::Device& chosen) {
  const compute::device device(chosen.id);
  return {compute::context(device), device};
}

inline Pixels upload(const gpulab::Image& image, compute::command_queue& queue) {
  Pixels pixels(image.pixels.size(), queue.get_context());
  queue.enqueue_write_buffer(pixels.get_buffer(), 0, 4 * pixels.size(), image.pixels.data());
  return pixels;
}

inline gpulab::Image download(const Pixels& pixels, Size size, compute::command_queue& queue) {
  gpulab::Image image(size.width, size.height);
  queue.enqueue_read_buffer(pixels.get_buffer(), 0, 4 * image.pixels.size(), image.pixels.data());
  return image;
}

/// The eye is most sensitive to green, and least to blue.
inline std::vector<unsigned char> brightness(const gpulab::Image& image) {
  std::vector<unsigned char> greys;
  greys.reserve(image.pixels.size());
  for (const gpulab::Pixel p : image.pixels) {
    greys.push_back((299 * p.r + 587 * p.g + 114 * p.b + 500) / 1000);
  }
  return greys;
}
