#include <boost/compute/container/vector.hpp>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>

#include "gpulab/harness/boost_compute.hpp"
#include "gpulab/harness/opencl.hpp"

namespace harness::boost_compute {

namespace compute = boost::compute;

compute::command_queue& queue() {
  cl_command_queue current = opencl::queue();
  static compute::command_queue instance;
  if (instance.get() != current) instance = compute::command_queue(current);
  return instance;
}

// A vector cannot be made around an existing buffer, so it trades its own for the array's.
template <typename T>
AsVector<T>::AsVector(const Array& array)
    : array_(array), vector_(new compute::vector<T>(array.size(), queue().get_context())) {
  if (array.size() == 0) return;
  cl_mem& held = vector_->get_buffer().get();
  clReleaseMemObject(held);
  held = opencl::buffer(array);
  clRetainMemObject(held);
}

template <typename T>
AsVector<T>::~AsVector() noexcept(false) {
  const std::unique_ptr<compute::vector<T>> vector(vector_);
  if (std::uncaught_exceptions() > 0) return;
  if (vector->size() != array_.size()) {
    throw std::length_error("a vector of " + std::to_string(array_.size()) +
                            " elements was left with " + std::to_string(vector->size()));
  }
  if (vector->empty() || vector->get_buffer().get() == opencl::buffer(array_)) return;
  queue().enqueue_copy_buffer(vector->get_buffer(), compute::buffer(opencl::buffer(array_)), 0, 0,
                              vector->size() * sizeof(T));
}

template class AsVector<unsigned char>;
template class AsVector<int>;
template class AsVector<float>;
template class AsVector<compute::uchar4_>;

}  // namespace harness::boost_compute
