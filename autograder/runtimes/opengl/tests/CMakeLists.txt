# The test's own source stands in for a task's file, so it is compiled with lines, and runs beside a
# copy of itself.
set(harness ${PROJECT_SOURCE_DIR}/autograder/harness)
add_executable(gpulab_opengl_tests opengl_test.cpp)
target_include_directories(gpulab_opengl_tests PRIVATE ../include ${harness}/src ${harness}/include)
target_link_libraries(gpulab_opengl_tests PRIVATE gpulab_doctest_main
                      $<LINK_ONLY:gpulab_harness_opengl> gpulab_opengl gpulab_image)
target_compile_options(gpulab_opengl_tests PRIVATE -g1 -O0)
gpulab_warnings(gpulab_opengl_tests)
configure_file(opengl_test.cpp opengl_test.cpp COPYONLY)

add_test(NAME opengl COMMAND gpulab_opengl_tests)
set_tests_properties(opengl PROPERTIES ENVIRONMENT
  "GPULAB_TASK_FILE=opengl_test.cpp;GPULAB_EVENTS=events;LP_NUM_THREADS=0")
