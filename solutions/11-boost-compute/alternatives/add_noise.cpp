// The default engine, three draws a pixel, and a result that is swapped in.
#include <boost/compute.hpp>

#include "pictures.hpp"

void add_noise(const Pixels& clean, Pixels& noisy, float sigma, std::uint32_t seed,
               compute::command_queue& queue) {
  const std::size_t n = clean.size();
  if (n == 0) return;
  compute::vector<float> draws(3 * n + n % 2, queue.get_context());
  compute::default_random_engine engine(queue, seed);
  compute::normal_distribution<float>().generate(draws.begin(), draws.end(), engine, queue);

  const compute::vector<float> scale(1, sigma, queue);
  BOOST_COMPUTE_CLOSURE(compute::uchar4_, disturb, (int i), (clean, draws, scale), {
    const float3 colour = convert_float3(clean[i].xyz) + scale[0] * vload3(i, draws);
    return (uchar4)(convert_uchar3(clamp(round(colour), 0.0f, 255.0f)), clean[i].w);
  });
  Pixels result(n, queue.get_context());
  const auto first = compute::make_counting_iterator(0);
  compute::transform(first, first + n, result.begin(), disturb, queue);
  noisy.swap(result);
}
