gpulab_add_tests(openmp)
target_sources(gpulab_openmp_tests PRIVATE ../src/variable_name.cpp)
