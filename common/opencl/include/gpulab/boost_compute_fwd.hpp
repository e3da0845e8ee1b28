// The names of Boost.Compute's types, without their definitions. That is enough to declare a
// function or to pass a reference on, and saves the many seconds that the library takes to compile.
#pragma once

namespace boost::compute {

class command_queue;
class uchar4_;

template <class T>
class buffer_allocator;

template <class T, class Alloc>
class vector;

}  // namespace boost::compute

namespace gpulab {

/// The same type as boost::compute::vector<T>.
template <typename T>
using ComputeVector = boost::compute::vector<T, boost::compute::buffer_allocator<T>>;

}  // namespace gpulab
