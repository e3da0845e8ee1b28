# Libraries that several folders use. install-packages.sh names the package of each.

# A compiler from conda has a C library of its own, with which the system's libraries do not mix.
get_filename_component(compiler_prefix ${CMAKE_CXX_COMPILER}/../.. ABSOLUTE)
if(EXISTS ${compiler_prefix}/conda-meta)
  set(GPULAB_CONDA ${compiler_prefix})
  list(APPEND CMAKE_PREFIX_PATH ${compiler_prefix})
  list(REMOVE_ITEM CMAKE_SYSTEM_PREFIX_PATH /usr/local /usr /)
  list(APPEND CMAKE_IGNORE_PATH /usr/include /usr/local/include)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # Or else fmt/core.h lacks fmt::format.
endif()
find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)

# The CUDA Toolkit is optional. Only its runtime library is looked for: the tool calls nvcc
# itself, so CMake's CUDA language, which takes seconds to probe, is never enabled.
find_package(CUDAToolkit 12 QUIET)

# The names of those packages of the groups in packages/ that are not installed.
function(gpulab_missing_packages result)
  set(missing "")
  if(ARGN)
    string(JOIN ":" prefixes ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH})
    execute_process(COMMAND ${CMAKE_COMMAND} -E env CMAKE_PREFIX_PATH=${prefixes}
                            ${PROJECT_SOURCE_DIR}/cmake/install-packages.sh --check ${ARGN}
                    OUTPUT_VARIABLE missing ERROR_VARIABLE missing OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

# Stands in for what cannot be built here, so that ctest lists it as skipped, and build-targets.sh
# can say why.
function(gpulab_skipped_test name reason)
  message(STATUS "${name} is left out, because it needs ${reason}")
  if(BUILD_TESTING)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "left out, because it needs ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "left out")
  endif()
endfunction()
