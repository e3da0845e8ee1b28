# Headers only, and host code only: they compile against CUDA's runtime or the simulator's.
# gpulab_common finds the headers of every part. The targets below add a part's libraries.
file(GLOB parts CONFIGURE_DEPENDS */include)
set(folders ${CMAKE_CURRENT_SOURCE_DIR}/include ${parts})
add_library(gpulab_common INTERFACE)
target_include_directories(gpulab_common INTERFACE ${folders})

# The same, for commands that call a compiler themselves.
list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE options)
set(GPULAB_COMMON_INCLUDE_OPTIONS ${options} PARENT_SCOPE)

# opencl.hpp and the headers beside it. It exists once OpenCL's loader and headers are installed.
find_path(OpenCL_INCLUDE_DIR CL/cl.h)
find_library(OpenCL_LIBRARY OpenCL)
if(OpenCL_INCLUDE_DIR AND OpenCL_LIBRARY)
  add_library(gpulab_opencl INTERFACE)
  target_include_directories(gpulab_opencl SYSTEM INTERFACE ${OpenCL_INCLUDE_DIR})
  target_link_libraries(gpulab_opencl INTERFACE gpulab_common ${OpenCL_LIBRARY})
endif()

if(BUILD_TESTING)
  add_executable(gpulab_common_tests tests/buffer_test.cpp tests/ceil_div_test.cpp tests/error_test.cpp
                                     tests/matrix_market_test.cpp tests/timing_test.cpp)
  target_link_libraries(gpulab_common_tests PRIVATE gpulab_common gpulab_sim gpulab_doctest_main)
  gpulab_warnings(gpulab_common_tests)
  add_test(NAME common COMMAND gpulab_common_tests)
endif()

# gpulab_image: image_file.hpp, which needs libpng and libjpeg-turbo.
gpulab_missing_packages(missing image)
if(missing)
  gpulab_skipped_test(common/image "${missing}")
else()
  find_package(PNG REQUIRED)
  find_package(JPEG REQUIRED)
  add_library(gpulab_image INTERFACE)
  target_link_libraries(gpulab_image INTERFACE gpulab_common PNG::PNG JPEG::JPEG)
  if(BUILD_TESTING)
    add_executable(gpulab_image_tests tests/image_test.cpp)
    target_link_libraries(gpulab_image_tests PRIVATE gpulab_image gpulab_doctest_main)
    gpulab_warnings(gpulab_image_tests)
    add_test(NAME common/image COMMAND gpulab_image_tests)
  endif()
endif()

# gpulab_opencv: OpenCV's core and imgproc modules, whose Debian packages have no CMake file.
# A lab that lists one of GPULAB_LINKED_LIBRARIES needs its group of packages, and gets gpulab_NAME.
set(GPULAB_LINKED_LIBRARIES opencv PARENT_SCOPE)
gpulab_missing_packages(missing opencv)
if(NOT missing)
  find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
  find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
  find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
  add_library(gpulab_opencv INTERFACE)
  target_include_directories(gpulab_opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
  target_link_libraries(gpulab_opencv INTERFACE ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
endif()

# gpulab_opengl: opengl.hpp and the headers beside it, which need libepoxy.
gpulab_missing_packages(missing opengl)
if(NOT missing)
  find_path(EPOXY_INCLUDE_DIR epoxy/gl.h REQUIRED)
  find_library(EPOXY_LIBRARY epoxy REQUIRED)
  add_library(gpulab_opengl INTERFACE)
  target_include_directories(gpulab_opengl SYSTEM INTERFACE ${EPOXY_INCLUDE_DIR})
  target_link_libraries(gpulab_opengl INTERFACE gpulab_common ${EPOXY_LIBRARY})
endif()

# gpulab_window: window.hpp, which needs GLFW and libepoxy.
gpulab_missing_packages(missing window)
if(NOT missing)
  find_path(GLFW_INCLUDE_DIR GLFW/glfw3.h REQUIRED)
  find_path(EPOXY_INCLUDE_DIR epoxy/gl.h REQUIRED)
  find_library(GLFW_LIBRARY glfw REQUIRED)
  find_library(EPOXY_LIBRARY epoxy REQUIRED)
  add_library(gpulab_window INTERFACE)
  target_include_directories(gpulab_window SYSTEM INTERFACE ${GLFW_INCLUDE_DIR} ${EPOXY_INCLUDE_DIR})
  target_link_libraries(gpulab_window INTERFACE gpulab_common ${GLFW_LIBRARY} ${EPOXY_LIBRARY})
endif()

# application.hpp opens a device, so its tests need all of OpenCL's packages.
if(BUILD_TESTING)
  gpulab_missing_packages(missing opencl)
  if(missing)
    gpulab_skipped_test(common/application "${missing}")
  else()
    add_executable(gpulab_application_tests tests/application_test.cpp)
    target_link_libraries(gpulab_application_tests PRIVATE gpulab_opencl gpulab_doctest_main)
    gpulab_warnings(gpulab_application_tests)
    add_test(NAME common/application COMMAND gpulab_application_tests)
  endif()
endif()
