// What the tests of a Boost.Compute lab include beside gpulab/harness.hpp. It includes no Boost.
#pragma once

#include "gpulab/boost_compute_fwd.hpp"
#include "gpulab/harness/array.hpp"

namespace harness::boost_compute {

/// The queue on this pass's device, in whose context the arrays are.
boost::compute::command_queue& queue();

/// Lends a device array to a task as a compute::vector<T>, for T of unsigned char, int, float or
/// uchar4_. Make it a temporary in the task's call: `negate(AsVector<float>(x), queue())`.
template <typename T>
class AsVector {
 public:
  explicit AsVector(const Array& array);
  AsVector(const AsVector&) = delete;
  AsVector& operator=(const AsVector&) = delete;

  /// Takes the result back if the task swapped in another vector. Throws if its size has changed.
  ~AsVector() noexcept(false);

  operator gpulab::ComputeVector<T>&() const { return *vector_; }

 private:
  const Array& array_;
  gpulab::ComputeVector<T>* vector_;
};

}  // namespace harness::boost_compute
