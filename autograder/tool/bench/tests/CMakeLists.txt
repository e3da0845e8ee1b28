gpulab_add_tests(bench gpulab_bench)
add_dependencies(gpulab_bench_tests gpulab gpulab-bench gpulab_runtime_cpp)
_gpulab_describe_lab_programs(${CMAKE_CURRENT_SOURCE_DIR}/course/labs/93-show gpulab_harness_cpp)
