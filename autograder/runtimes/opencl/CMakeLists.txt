include(runtime.cmake)
gpulab_add_opencl_runtime()
gpulab_quick_options(HEADERS list FLAGS -g1)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
