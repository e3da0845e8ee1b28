# Settings and helper targets that every folder shares.

# A score must not depend on the processor. On arm64, `char` has no sign, and the compiler fuses a
# product with a sum, unless told otherwise.
set(GPULAB_ARITHMETIC "")
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(GPULAB_ARITHMETIC -fsigned-char -ffp-contract=off)
endif()
add_compile_options(${GPULAB_ARITHMETIC})

# Linking is a quarter of a task's compile time, and gold more than halves it.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold GPULAB_HAS_GOLD)
set(GPULAB_LINKER -fuse-ld=bfd)
if(GPULAB_HAS_GOLD)
  set(GPULAB_LINKER -fuse-ld=gold)
endif()

function(gpulab_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${GPULAB_WERROR}>:-Werror>)
endfunction()

if(BUILD_TESTING)
  # doctest's main(), compiled once for all of the project's own test programs.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/doctest_main.cpp
       CONTENT "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n")
  add_library(gpulab_doctest_main STATIC ${PROJECT_BINARY_DIR}/doctest_main.cpp)
  target_link_libraries(gpulab_doctest_main PUBLIC doctest::doctest)
endif()

# For the parts of the gpulab tool. Their files instantiate much the same templates, so compiling a
# library as one unit takes half the time, even against a precompiled header.
function(gpulab_tool_settings target)
  gpulab_warnings(${target})
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# Builds this folder's main.cpp into bin/gpulab-NAME, and its other sources into the library
# gpulab_NAME, which is linked to what follows.
function(gpulab_add_helper_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gpulab_${name} STATIC ${sources})
  target_link_libraries(gpulab_${name} PUBLIC ${ARGN})
  gpulab_tool_settings(gpulab_${name})

  add_executable(gpulab-${name} main.cpp)
  target_link_libraries(gpulab-${name} PRIVATE gpulab_${name})
  set_target_properties(gpulab-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  gpulab_tool_settings(gpulab-${name})
endfunction()

# Builds this folder's doctest files into gpulab_NAME_tests, linked to the libraries that follow.
# Each TOPIC_test.cpp becomes the test NAME.TOPIC, so that ctest can run them side by side.
function(gpulab_add_tests name)
  set(target gpulab_${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE gpulab_doctest_main ${ARGN})
  gpulab_tool_settings(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  foreach(source IN LISTS sources)
    if(source MATCHES "/([^/]+)_test\\.cpp$")
      set(test ${name}.${CMAKE_MATCH_1})
      add_test(NAME ${test} COMMAND ${target} --source-file=*/${CMAKE_MATCH_1}_test.cpp)
      set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "assertions: +0 \\|")
    endif()
  endforeach()
endfunction()
