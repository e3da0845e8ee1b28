// Task 2: a function of your own, inside an algorithm. How far apart are two pictures?
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/function.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

using compute::uchar4_;
using compute::ulong_;

std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue) {
  // BEGIN SOLUTION
  //| // TODO: write the error of one pair of pixels as a BOOST_COMPUTE_FUNCTION, and add the errors
  //| // up without storing them. Then delete the next line.
  //| gpulab::not_started();
  // The sum takes the type of its terms, and 22,019 pixels can overflow 32 bits.
  BOOST_COMPUTE_FUNCTION(ulong_, pixel_error, (uchar4_ p, uchar4_ q), {
    const int4 gap = convert_int4(p) - convert_int4(q);
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
  });

  compute::vector<ulong_> total({0}, queue);  // an empty range leaves it at 0
  compute::transform_reduce(a.begin(), a.end(), b.begin(), total.begin(), pixel_error,
                            compute::plus<ulong_>(), queue);
  return total.begin().read(queue);
  // END SOLUTION
}
