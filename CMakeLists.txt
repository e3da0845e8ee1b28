# ./gpulab needs 3.25. The bundle for Gradescope is built with Ubuntu 22.04's 3.22.
cmake_minimum_required(VERSION 3.22...3.25)
project(gpulab VERSION 0.3.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the project's own tests" ON)
option(GPULAB_WERROR "Treat compiler warnings as errors" OFF)
option(GPULAB_UNITY "Compile each of the tool's libraries as one unit, as ./gpulab does" OFF)

# There is no default build type, so that a student's first build is short. Targets whose speed
# matters set their own -O level.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A handout has neither the project's tests nor the class grader.
if(EXISTS ${PROJECT_SOURCE_DIR}/handout.toml)
  set(GPULAB_HANDOUT ON)
  set(BUILD_TESTING OFF)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Toml.cmake)
include(cmake/Targets.cmake)
include(cmake/Labs.cmake)
include(cmake/Prebuilt.cmake)
if(BUILD_TESTING)
  enable_testing()
endif()

add_subdirectory(common)
add_subdirectory(autograder)
if(BUILD_TESTING)
  add_subdirectory(lectures)
endif()
gpulab_add_labs(${PROJECT_SOURCE_DIR})
if(GPULAB_HANDOUT)
  gpulab_use_prebuilt_objects()
elseif(EXISTS ${PROJECT_SOURCE_DIR}/packaging/CMakeLists.txt)  # Gradescope's bundle has none.
  add_subdirectory(packaging)
endif()
