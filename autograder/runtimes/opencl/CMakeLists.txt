include(runtime.cmake)
gpulab_add_opencl_runtime()
