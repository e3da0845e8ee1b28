# Usage: cmake -P toml_words.cmake
# Tests how CMake reads lab.toml and runtime.toml.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/Toml.cmake)

function(expect key)
  gpulab_toml_words(words ${CMAKE_CURRENT_LIST_DIR}/toml_words.toml ${key})
  if(NOT "${words}" STREQUAL "${ARGN}")
    message(SEND_ERROR "${key} is read as `${words}`, and should be `${ARGN}`")
  endif()
endfunction()

expect(runtime boost-compute cpp)
expect(packages image window opencl)
expect(libraries)
expect(link)
