# The lecture says that cv::UMat goes through OpenCL, so the test gives it the simulator.
if(NOT TARGET gpulab_runtime_opencl)
  gpulab_skipped_test(lectures/examples/16-image-filters/specks.cpp "the packages of opencl")
  return()
endif()
gpulab_add_printing_examples(EXAMPLES specks LIBRARIES gpulab_opencv)
set_tests_properties(lectures/examples/16-image-filters/specks.cpp PROPERTIES ENVIRONMENT
  "OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/runtimes/opencl/vendors/;OPENCV_OPENCL_DEVICE=:ALL:;OPENCV_OPENCL_CACHE_ENABLE=0")
