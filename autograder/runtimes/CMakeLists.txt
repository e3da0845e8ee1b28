# Adds each runtime whose packages are installed. docs/runtimes.md is the manual.

# Some runtimes call clang, which unlike conda's g++ must be told of the environment's headers.
if(GPULAB_CONDA)
  list(REMOVE_ITEM CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES ${GPULAB_CONDA}/include)
endif()

# Makes gpulab_harness_NAME, which is ${tools}/libharness.a, from the harness's core and SOURCES.
# HOST_ARRAYS adds arrays in host memory. The labs' tests get the usage requirements of LIBRARIES.
function(gpulab_add_runtime)
  cmake_parse_arguments(PARSE_ARGV 0 arg HOST_ARRAYS "" "SOURCES;LIBRARIES")
  set(harness ${PROJECT_SOURCE_DIR}/autograder/harness)
  set(target gpulab_harness_${runtime})
  if(arg_HOST_ARRAYS)
    list(APPEND arg_SOURCES ${harness}/src/host_arrays.cpp)
  endif()
  add_library(${target} STATIC $<TARGET_OBJECTS:gpulab_harness_core>
              $<TARGET_OBJECTS:gpulab_harness_events> ${arg_SOURCES})
  target_include_directories(${target} PUBLIC ${harness}/include include PRIVATE ${harness}/src)
  target_link_libraries(${target} PUBLIC gpulab_common doctest::doctest ${arg_LIBRARIES})
  target_compile_options(${target} PUBLIC -g0 INTERFACE -O1)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME harness)
  gpulab_warnings(${target})
  gpulab_runtime_tools(${target})
endfunction()

# Builds these targets with the runtime, and into its folder.
function(gpulab_runtime_tools)
  add_dependencies(gpulab_runtime_${runtime} ${ARGN})
  set_target_properties(${ARGN} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${tools}
                        LIBRARY_OUTPUT_DIRECTORY ${tools} RUNTIME_OUTPUT_DIRECTORY ${tools})
endfunction()

# Writes ${tools}/quick, options that nearly halve the time to compile a task: gold, and a
# precompiled header of the usual standard headers and of HEADERS. FLAGS are the task's own.
function(gpulab_quick_options)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "HEADERS;FLAGS")
  set(lines algorithm array cmath cstdint cstdlib memory stdexcept string vector ${arg_HEADERS})
  list(TRANSFORM lines REPLACE ".+" "#include <\\0>\n")
  list(JOIN lines "" lines)
  set(header ${tools}/prelude.hpp)
  file(CONFIGURE OUTPUT ${header} CONTENT "${lines}")
  set(folders "$<TARGET_PROPERTY:gpulab_harness_${runtime},INCLUDE_DIRECTORIES>")
  add_custom_command(
    OUTPUT ${header}.gch
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 ${GPULAB_ARITHMETIC} ${arg_FLAGS}
            "-I$<JOIN:${folders},;-I>" -MD -MF prelude.d -MT ${header}.gch
            -x c++-header ${header} -o ${header}.gch
    DEPENDS ${header} DEPFILE prelude.d COMMENT "Precompiling the headers of tasks"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${runtime}-prelude DEPENDS ${header}.gch)
  add_dependencies(gpulab_runtime_${runtime} ${runtime}-prelude)
  file(GENERATE OUTPUT ${tools}/quick CONTENT "-include \"${header}\" ${GPULAB_LINKER}\n")
endfunction()

file(GLOB manifests CONFIGURE_DEPENDS */runtime.toml)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  cmake_path(GET folder FILENAME runtime)
  gpulab_toml_words(groups ${manifest} packages)
  gpulab_missing_packages(missing ${groups})
  if(missing)
    continue()
  endif()
  set(tools ${PROJECT_BINARY_DIR}/runtimes/${runtime})
  # As a file of the folder, it is among what a cached result depends on.
  configure_file(${manifest} ${tools}/runtime.toml COPYONLY)
  add_custom_target(gpulab_runtime_${runtime} ALL)
  add_subdirectory(${runtime})
endforeach()
