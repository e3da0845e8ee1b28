# OpenCL's runtime, with a quicker way to compile. g++ spends some ten seconds on any file that uses
# Boost.Compute, and even with a precompiled header it instantiates and compiles the templates anew.
# clang can keep both steps, and PoCL's package brings a clang along.
include(../opencl/runtime.cmake)
gpulab_add_opencl_runtime()
configure_file(../opencl/runtime.toml ${tools}/runs_as.toml COPYONLY)  # cached results depend on it
find_path(GPULAB_BOOST_COMPUTE_HEADERS boost/compute.hpp REQUIRED)

# The newest clang that suits this machine: an old one may fail on its standard library, and a new
# one on its Boost.
function(_gpulab_reads_the_libraries result compiler)
  # One clang has several names, and each probe takes a second.
  file(REAL_PATH ${compiler} program)
  get_property(probed GLOBAL PROPERTY gpulab_probed_clangs)
  set_property(GLOBAL APPEND PROPERTY gpulab_probed_clangs ${program})
  if(program IN_LIST probed)
    set(${result} FALSE PARENT_SCOPE)
    return()
  endif()
  execute_process(COMMAND ${compiler} -std=c++20 -fsyntax-only -include chrono
                          -idirafter ${GPULAB_BOOST_COMPUTE_HEADERS}
                          -include boost/numeric/conversion/cast.hpp
                          -x c++ ${CMAKE_CURRENT_BINARY_DIR}/probe.cpp
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
file(CONFIGURE OUTPUT probe.cpp CONTENT "int probe() { return boost::numeric_cast<int>(1.0); }\n")
set(clangs clang++)
foreach(version RANGE 14 30)
  list(PREPEND clangs clang++-${version})
endforeach()
find_program(GPULAB_BOOST_CLANG NAMES ${clangs} VALIDATOR _gpulab_reads_the_libraries)

# The sandbox shows ${tools} and not the source folder.
configure_file(prelude.hpp ${tools}/prelude.hpp COPYONLY)
set(folders ${OpenCL_INCLUDE_DIR} ${GPULAB_BOOST_COMPUTE_HEADERS})
list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM folders PREPEND -isystem)
set(flags -std=c++20 -fPIE ${GPULAB_ARITHMETIC} ${folders})

set(objects "")
if(GPULAB_BOOST_CLANG)
  set(header ${tools}/prelude.pch)
  set(objects ${CMAKE_CURRENT_BINARY_DIR}/prelude.o)
  add_custom_command(
    OUTPUT ${header} ${objects}
    # Without dates, since the sandbox of `grade` is shown a copy of the folder.
    COMMAND ${GPULAB_BOOST_CLANG} ${flags} -w -fpch-instantiate-templates -fpch-codegen
            -Xclang -fno-pch-timestamp -MD -MF prelude.d
            -x c++-header ${tools}/prelude.hpp -o ${header}
    COMMAND ${GPULAB_BOOST_CLANG} -fPIE -c ${header} -o ${objects}
    # Objects that were cached with the old header may lean on code that the new one lacks.
    COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${tools}/compile
    DEPENDS ${tools}/prelude.hpp ${GPULAB_BOOST_CLANG} DEPFILE prelude.d
    COMMENT "Precompiling Boost.Compute" VERBATIM)
  # addr2line, which names a task's lines, misreads clang's DWARF 5.
  set(compile ${GPULAB_BOOST_CLANG} ${flags} -include-pch ${header} -fdebug-default-version=4
              -ferror-limit=10 -Wno-unused-command-line-argument)
else()
  message(STATUS "No clang was found, so tasks that use Boost.Compute will compile slowly")
  set(header ${tools}/prelude.hpp)
  set(compile ${CMAKE_CXX_COMPILER} ${flags} -include ${header} -fmax-errors=10)
endif()

# ${tools}/compile stands for that command.
list(JOIN compile "' '" words)
file(GENERATE OUTPUT ${tools}/compile CONTENT "#!/bin/sh\nexec '${words}' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                      WORLD_EXECUTE)

add_custom_command(
  OUTPUT as_vector.o
  COMMAND ${compile} -I${CMAKE_CURRENT_SOURCE_DIR}/include ${GPULAB_COMMON_INCLUDE_OPTIONS}
          -I${CMAKE_CURRENT_SOURCE_DIR}/../opencl/include
          -I${PROJECT_SOURCE_DIR}/autograder/harness/include -MD -MF as_vector.d
          -c ${CMAKE_CURRENT_SOURCE_DIR}/src/as_vector.cpp -o ${CMAKE_CURRENT_BINARY_DIR}/as_vector.o
  DEPENDS src/as_vector.cpp ${header} DEPFILE as_vector.d VERBATIM)

add_library(gpulab_boost_compute STATIC ${objects} as_vector.o src/function_lines.cpp)
target_link_libraries(gpulab_boost_compute PRIVATE gpulab_common)
target_compile_options(gpulab_boost_compute PRIVATE -g0)
set_target_properties(gpulab_boost_compute PROPERTIES OUTPUT_NAME precompiled)
gpulab_warnings(gpulab_boost_compute)
gpulab_runtime_tools(gpulab_boost_compute)

# Never built: it tells editors and linters how as_vector.cpp is compiled.
add_library(gpulab_boost_compute_described OBJECT EXCLUDE_FROM_ALL src/as_vector.cpp)
target_link_libraries(gpulab_boost_compute_described PRIVATE gpulab_harness_${runtime})
