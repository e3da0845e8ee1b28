# Each example checks its own result. They run on the simulator, which must have nothing to say.
foreach(example IN ITEMS devices moments pitch rainfall)
  set(target example-10-${example})
  add_executable(${target} ${example}.cpp)
  target_link_libraries(${target} PRIVATE gpulab_opencl)
  gpulab_warnings(${target})
  set(test lectures/examples/10-opencl/${example}.cpp)
  add_test(NAME ${test} COMMAND ${target})
  set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "FAIL|WARN" ENVIRONMENT
    "OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/runtimes/opencl/vendors/;GPULAB_OPENCL_DEVICE=")
endforeach()
