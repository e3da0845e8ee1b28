# Headers only, and host code only: they compile against CUDA's runtime or the simulator's.
add_library(gpulab_common INTERFACE)
target_include_directories(gpulab_common INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

# opencl.hpp and the headers beside it. It exists once OpenCL's loader and headers are installed.
find_path(OpenCL_INCLUDE_DIR CL/cl.h)
find_library(OpenCL_LIBRARY OpenCL)
if(OpenCL_INCLUDE_DIR AND OpenCL_LIBRARY)
  add_library(gpulab_opencl INTERFACE)
  target_include_directories(gpulab_opencl SYSTEM INTERFACE ${OpenCL_INCLUDE_DIR})
  target_link_libraries(gpulab_opencl INTERFACE gpulab_common ${OpenCL_LIBRARY})
endif()

if(BUILD_TESTING)
  add_executable(gpulab_common_tests tests/buffer_test.cpp tests/error_test.cpp
                                     tests/matrix_market_test.cpp tests/timing_test.cpp)
  target_link_libraries(gpulab_common_tests PRIVATE gpulab_common gpulab_sim gpulab_doctest_main)
  gpulab_warnings(gpulab_common_tests)
  add_test(NAME common COMMAND gpulab_common_tests)
endif()

# gpulab_image: image_file.hpp, which needs stb.
gpulab_missing_packages(missing image)
if(missing)
  gpulab_skipped_test(common/image "${missing}")
else()
  find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
  find_library(STB_LIBRARY stb REQUIRED)
  add_library(gpulab_image INTERFACE)
  target_include_directories(gpulab_image SYSTEM INTERFACE ${STB_INCLUDE_DIR})
  target_link_libraries(gpulab_image INTERFACE gpulab_common ${STB_LIBRARY})
  if(BUILD_TESTING)
    add_executable(gpulab_image_tests tests/image_test.cpp)
    target_link_libraries(gpulab_image_tests PRIVATE gpulab_image gpulab_doctest_main)
    gpulab_warnings(gpulab_image_tests)
    add_test(NAME common/image COMMAND gpulab_image_tests)
  endif()
endif()
