// The part of grade --device gpu that needs nvcc. Without nvcc, this whole file counts as skipped.
#include "mock_gpu.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
namespace {

TEST_CASE_FIXTURE(MockGpuClassroom, "GPUs of different kinds, or a broken one, cost no student") {
  if (!tool::find_nvcc()) FAIL("skipped, because nvcc is missing");
  environment["MOCK_GPU"] = "9 0 99000 2";
  CHECK_HAS(refusal_on_gpu(), "Name GPUs of one kind in CUDA_VISIBLE_DEVICES");

  // nvcc builds the reference solution in the sandbox. Only then does CUDA find the driver wanting.
  environment["MOCK_GPU"] = "9 0 99000";
  CHECK_HAS(refusal_on_gpu(), "could not be run:\nerror: cannot find a GPU");
}

}  // namespace
}  // namespace gpulab::classroom
