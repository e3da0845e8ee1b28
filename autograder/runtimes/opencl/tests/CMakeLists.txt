# The test's own source stands in for a task's file, so it is compiled with lines and linked as a
# task is. It runs here, beside that source.
set(harness ${PROJECT_SOURCE_DIR}/autograder/harness)
add_executable(gpulab_opencl_tests faults_test.cpp text_test.cpp)
target_include_directories(gpulab_opencl_tests PRIVATE
  ../src ../include ${harness}/src ${harness}/include)
target_link_libraries(gpulab_opencl_tests PRIVATE gpulab_doctest_main
                      $<LINK_ONLY:gpulab_harness_opencl> gpulab_opencl)
target_compile_options(gpulab_opencl_tests PRIVATE -g1 -O0)
target_link_options(gpulab_opencl_tests PRIVATE @${tools}/interposed)
add_dependencies(gpulab_opencl_tests gpulab_runtime_opencl)
gpulab_warnings(gpulab_opencl_tests)

set(events ${CMAKE_CURRENT_BINARY_DIR}/events)
set(environment GPULAB_PASS=sim GPULAB_TASK_FILE=faults_test.cpp GPULAB_EVENTS=${events}
    GPULAB_SIM_EVENTS=${events} GPULAB_SIM_MAX_STEPS=1000000 OCL_ICD_VENDORS=${tools}/vendors
    GPULAB_OPENCL_DRIVER=${tools}/simulator.so)
add_test(NAME opencl COMMAND gpulab_opencl_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(opencl PROPERTIES ENVIRONMENT "${environment}")

add_test(NAME opencl/doctor COMMAND gpulab doctor)
set_tests_properties(opencl/doctor PROPERTIES ENVIRONMENT GPULAB_OPENCL_DEVICE=portable
  PASS_REGULAR_EXPRESSION "[0-9]  [^\n]*\\(CPU. Portable Computing Language\\), the default")
add_test(NAME opencl/no-such-device COMMAND gpulab bench --opencl-device abacus)
set_tests_properties(opencl/no-such-device PROPERTIES
  PASS_REGULAR_EXPRESSION "no OpenCL device matches `abacus`[^\n]*\n  0  ")

_gpulab_add_lab_tests(${CMAKE_CURRENT_SOURCE_DIR}/course/labs/94-mirror sim gpulab_harness_opencl)
add_test(NAME opencl/own-lab COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/own_lab.sh $<TARGET_FILE:gpulab>)
