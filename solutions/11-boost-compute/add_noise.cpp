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
  // BEGIN SOLUTION
  //| // TODO: draw the random numbers on the device, and add one to each colour of each pixel.
  //| // Then delete the next line.
  //| gpulab::not_started();
  if (clean.empty()) return;

  // One draw in four goes unused. In return a pixel's draws load as one float4, and their number
  // is even, as normal_distribution needs.
  compute::vector<float> draws(4 * clean.size(), queue.get_context());
  compute::threefry_engine<> engine(queue, seed);
  compute::normal_distribution<float> normal(0, 1);
  normal.generate(draws.begin(), draws.end(), engine, queue);

  BOOST_COMPUTE_CLOSURE(uchar4_, disturb, (uchar4_ pixel, float4_ z), (sigma), {
    uchar4 result = convert_uchar4_sat_rte(convert_float4(pixel) + sigma * z);
    result.w = pixel.w;
    return result;
  });
  const auto draws_by_pixel = compute::make_buffer_iterator<float4_>(draws.get_buffer());
  compute::transform(clean.begin(), clean.end(), draws_by_pixel, noisy.begin(), disturb, queue);
  // END SOLUTION
}
