// Task 4: a closure that finds its own data. One picture over another, as fast as it is dragged.
#include <algorithm>
#include <boost/compute/algorithm.hpp>
#include <boost/compute/closure.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

void overlay(Pixels& base, Size base_size, const Pixels& top, Size top_size, Placement placement,
             compute::command_queue& queue) {
  // BEGIN SOLUTION
  //| // TODO: work out the covered rectangle, and blend each pixel of it. Other sizes or another
  //| // placement must not need another program. Then delete the next line.
  //| gpulab::not_started();
  // The covered rectangle, in the columns and rows of the base.
  const int left = std::max(placement.x, 0);
  const int upper = std::max(placement.y, 0);
  const int width = std::min(placement.x + top_size.width, base_size.width) - left;
  const int height = std::min(placement.y + top_size.height, base_size.height) - upper;
  if (width <= 0 || height <= 0) return;

  // A captured number becomes part of the kernel's text, and a captured vector an argument. So
  // whatever can change from call to call travels in a vector.
  const int base_corner = upper * base_size.width + left;
  const int top_corner = (upper - placement.y) * top_size.width + (left - placement.x);
  const compute::vector<int> layout(
      {width, base_corner, base_size.width, top_corner, top_size.width}, queue);
  const compute::vector<float> opacity({placement.opacity}, queue);

  BOOST_COMPUTE_CLOSURE(void, blend, (int i), (base, top, layout, opacity), {
    const int width = layout[0];
    const int base_corner = layout[1], base_width = layout[2];
    const int top_corner = layout[3], top_width = layout[4];
    const int row = i / width;
    const int column = i % width;
    const int place = base_corner + row * base_width + column;
    const float4 b = convert_float4(base[place]);
    const float4 t = convert_float4(top[top_corner + row * top_width + column]);

    const float above = opacity[0] * t.w / 255;
    const float below = b.w / 255 * (1 - above);
    const float alpha = above + below;
    if (alpha == 0) return;
    float4 mixed = (above * t + below * b) / alpha;
    mixed.w = 255 * alpha;
    base[place] = convert_uchar4_sat_rte(mixed);
  });
  compute::for_each_n(compute::make_counting_iterator(0), width * height, blend, queue);
  // END SOLUTION
}
