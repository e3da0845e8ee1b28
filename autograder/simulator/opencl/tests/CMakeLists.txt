# Plain OpenCL programs. They run on PoCL too, which shows that what they expect is right. To run
# them on another platform, set GPULAB_TEST_PLATFORM to a part of its name.
add_executable(gpulab_sim_opencl_tests driver_test.cpp)
target_link_libraries(gpulab_sim_opencl_tests PRIVATE doctest::doctest gpulab_opencl Threads::Threads)
target_compile_options(gpulab_sim_opencl_tests PRIVATE -O0)
add_dependencies(gpulab_sim_opencl_tests gpulab_runtime_opencl)
gpulab_warnings(gpulab_sim_opencl_tests)

function(add_driver_test name)
  add_test(NAME opencl/driver-tests-on-${name} COMMAND gpulab_sim_opencl_tests
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(opencl/driver-tests-on-${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()
add_driver_test(simulator GPULAB_TEST_PLATFORM=gpulab
                OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/runtimes/opencl/vendors/)
add_driver_test(pocl GPULAB_TEST_PLATFORM=Portable)
