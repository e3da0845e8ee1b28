gpulab_add_runtime(HOST_ARRAYS SOURCES src/on_host.cpp)
