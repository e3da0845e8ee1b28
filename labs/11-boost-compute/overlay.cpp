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
  // TODO: work out the covered rectangle, and blend each pixel of it. Other sizes or another
  // placement must not need another program. Then delete the next line.
  gpulab::not_started();
}
