// No engine and no draws in memory: each is a hash of the seed and of its own index.
#include <boost/compute.hpp>

#include "pictures.hpp"

void add_noise(const Pixels& clean, Pixels& noisy, float sigma, std::uint32_t seed,
               compute::command_queue& queue) {
  const compute::vector<std::uint32_t> key(1, seed, queue);
  BOOST_COMPUTE_CLOSURE(compute::uchar4_, disturb, (int i), (clean, sigma, key), {
    float colours[3] = {clean[i].x, clean[i].y, clean[i].z};
    for (int c = 0; c < 3; ++c) {
      ulong bits = upsample(key[0], (uint)(3 * i + c));
      for (int pass = 0; pass < 3; ++pass) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15UL + 1;
      const float radius = sqrt(-2 * log(((bits >> 40) + 1) * 0x1p-24f));
      colours[c] += sigma * radius * cospi((bits >> 16 & 0xffffff) * 0x1p-23f);
    }
    return convert_uchar4_sat_rte((float4)(colours[0], colours[1], colours[2], clean[i].w));
  });
  const auto first = compute::make_counting_iterator(0);
  compute::transform(first, first + clean.size(), noisy.begin(), disturb, queue);
}
