# gpulab-classroom, which is behind `gpulab grade`. Students need neither it nor its libraries, so
# it is left out where they are missing; `gpulab grade` and `gpulab test` install them.

set(missing "")
foreach(pair archive:archive.h seccomp:seccomp.h utf8proc:utf8proc.h yaml-cpp:yaml-cpp/yaml.h)
  string(REPLACE ":" ";" pair ${pair})
  list(POP_FRONT pair name header)
  find_library(GPULAB_${name}_LIBRARY ${name})
  find_path(GPULAB_${name}_INCLUDE ${header})
  if(NOT GPULAB_${name}_LIBRARY OR NOT GPULAB_${name}_INCLUDE)
    list(APPEND missing lib${name}-dev)
    continue()
  endif()
  add_library(classroom::${name} UNKNOWN IMPORTED)
  set_target_properties(classroom::${name} PROPERTIES IMPORTED_LOCATION ${GPULAB_${name}_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${GPULAB_${name}_INCLUDE})
endforeach()
find_package(absl CONFIG QUIET)
if(NOT absl_FOUND)
  list(APPEND missing libabsl-dev)
endif()
find_path(GPULAB_ZONES America/New_York PATH_SUFFIXES share/zoneinfo)
if(NOT GPULAB_ZONES)
  list(APPEND missing tzdata)
endif()

if(missing)
  list(JOIN missing " " missing)
  gpulab_skipped_test(classroom "${missing}")
  return()
endif()

add_subdirectory(../sandbox sandbox)

file(GLOB sources CONFIGURE_DEPENDS import/*.cpp grade/*.cpp marks/*.cpp output/*.cpp slurm/*.cpp
     questions/*.cpp ../sandbox/*.cpp)
add_library(gpulab_classroom STATIC ${sources})
target_link_libraries(gpulab_classroom PUBLIC gpulab_bench classroom::archive
                      PRIVATE nlohmann_json::nlohmann_json absl::time classroom::utf8proc classroom::yaml-cpp)
target_compile_definitions(gpulab_classroom PRIVATE GPULAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           GPULAB_ZONES="${GPULAB_ZONES}")
target_compile_options(gpulab_classroom PRIVATE -O1)  # A large term has 50,000 records to read.
gpulab_tool_settings(gpulab_classroom)

add_executable(gpulab-classroom main.cpp)
target_link_libraries(gpulab-classroom PRIVATE gpulab_classroom gpulab_gradescope gpulab_handout)
add_dependencies(gpulab-classroom gpulab-sandbox-init)
gpulab_tool_settings(gpulab-classroom)
set_target_properties(gpulab-classroom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(gradescope)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
