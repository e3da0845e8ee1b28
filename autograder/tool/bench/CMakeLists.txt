# gpulab-bench, which is behind `bench`, `view` and `study`. They build it when first used.
add_library(gpulab_view_escape OBJECT escape/escape.cpp)
target_link_libraries(gpulab_view_escape PRIVATE gpulab_common)
target_compile_options(gpulab_view_escape PRIVATE -fPIE)
gpulab_warnings(gpulab_view_escape)

gpulab_add_helper_program(bench gpulab_cli gpulab_bench_reports)

add_subdirectory(study)
target_link_libraries(gpulab-bench PRIVATE gpulab_study)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
