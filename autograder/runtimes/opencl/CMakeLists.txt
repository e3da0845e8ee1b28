include(runtime.cmake)
gpulab_add_opencl_runtime()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
