// The simulator sees everything, and gets the small cases. Real devices get the large ones.
#pragma once

#include <gpulab/harness.hpp>
#include <gpulab/harness/opencl.hpp>

inline const doctest::test_suite watched("sim");
inline const doctest::test_suite on_devices("cpu gpu");

using harness::opencl::buffer;
using harness::opencl::queue;

inline constexpr harness::ArrayOptions on_host = {.where = harness::Where::host};
