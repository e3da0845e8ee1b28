// Task 2: a function of your own, inside an algorithm. How far apart are two pictures?
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/function.hpp>
#include <gpulab/not_started.hpp>

#include "pictures.hpp"

using compute::uchar4_;
using compute::ulong_;

std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue) {
  // TODO: write the error of one pair of pixels as a BOOST_COMPUTE_FUNCTION, and add the errors
  // up without storing them. Then delete the next line.
  gpulab::not_started();
}
