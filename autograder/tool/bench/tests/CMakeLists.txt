gpulab_add_tests(studio gpulab_studio)
add_dependencies(gpulab_studio_tests gpulab gpulab-studio gpulab_runtime_cpp)
_gpulab_describe_lab_programs(${CMAKE_CURRENT_SOURCE_DIR}/course/labs/93-show gpulab_harness_cpp)
