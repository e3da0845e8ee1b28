// Task 3: random numbers on the device. Gaussian noise, like that of a photo taken in the dark.
#include <boost/compute/algorithm.hpp>
#include <boost/compute/closure.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/random.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

using compute::float4_;
using compute::uchar4_;

void add_noise(const Pixels& clean, Pixels& noisy, float sigma, std::uint32_t seed,
               compute::command_queue& queue) {
  // TODO: draw the random numbers on the device, and add one to each colour of each pixel.
  // Then delete the next line.
  gpulab::not_started();
}
