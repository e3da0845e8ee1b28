# Runs CUDA source on the CPU: gpulab-simcc compiles it, and gpulab_sim is the runtime that it
# links to. docs/simulator.md describes both.

find_path(GPULAB_BOOST_INCLUDE boost/context/detail/fcontext.hpp REQUIRED)
find_library(GPULAB_BOOST_CONTEXT boost_context REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
include(headers.cmake)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(gpulab_sim SHARED ${runtime_sources})
target_include_directories(gpulab_sim PUBLIC include PRIVATE runtime .)
target_include_directories(gpulab_sim SYSTEM PUBLIC ${generated}/alias_headers
                           PRIVATE ${GPULAB_BOOST_INCLUDE})
target_compile_definitions(gpulab_sim PUBLIC GPULAB_SIMULATOR=1)
target_compile_options(gpulab_sim PRIVATE -O2 -fno-semantic-interposition)
target_link_libraries(gpulab_sim PRIVATE fmt::fmt ${GPULAB_BOOST_CONTEXT})
target_link_options(gpulab_sim PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/runtime/exports.map")
# With its whole path for a name, it is found by a program that was linked without a run path.
set_target_properties(gpulab_sim PROPERTIES NO_SONAME ON)
target_link_options(gpulab_sim PRIVATE -Xlinker -soname=$<TARGET_FILE:gpulab_sim>)
# As one unit it builds in a third of the time, and the path of an access is inlined across files.
# PTX and the tensor cores are a second unit, which another core can compile meanwhile.
file(GLOB ptx_sources runtime/ptx/*.cpp runtime/tensor_cores/*.cpp)
set_source_files_properties(${runtime_sources} PROPERTIES UNITY_GROUP main)
set_source_files_properties(${ptx_sources} PROPERTIES UNITY_GROUP ptx)
set_target_properties(gpulab_sim PROPERTIES UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_MODE GROUP)
gpulab_warnings(gpulab_sim)

add_library(gpulab_sim_rewriter STATIC compiler/arch_on_host.cpp compiler/arithmetic.cpp
            compiler/assembly.cpp
            compiler/declarations.cpp compiler/edits.cpp compiler/function_pointers.cpp
            compiler/host_functions.cpp compiler/host_library.cpp compiler/kernel_types.cpp
            compiler/locals.cpp compiler/loops.cpp compiler/own_sources.cpp compiler/recursion.cpp
            compiler/rewriter.cpp compiler/shared_aliases.cpp compiler/slips.cpp compiler/syntax.cpp
            compiler/thrust_calls.cpp compiler/tokens.cpp compiler/unsupported.cpp
            compiler/variables.cpp)
target_include_directories(gpulab_sim_rewriter PUBLIC compiler .)
target_compile_options(gpulab_sim_rewriter PRIVATE -O1)
target_link_libraries(gpulab_sim_rewriter PUBLIC fmt::fmt)
set_target_properties(gpulab_sim_rewriter PROPERTIES UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
gpulab_warnings(gpulab_sim_rewriter)

# CUDA 13 and conda-forge keep Thrust in a folder without the real cuda_runtime.h, so it can serve
# here too.
find_path(GPULAB_TOOLKIT_THRUST thrust/version.h PATHS ${GPULAB_CONDA} ${CUDAToolkit_INCLUDE_DIRS}
          PATH_SUFFIXES cccl include/cccl NO_DEFAULT_PATH)
add_library(gpulab_sim_places STATIC compiler/places.cpp)
target_compile_definitions(gpulab_sim_places PRIVATE
  GPULAB_SIM_CXX="${CMAKE_CXX_COMPILER}"
  GPULAB_SIM_LINKER="${GPULAB_LINKER}"
  GPULAB_SIM_INCLUDE="${CMAKE_CURRENT_SOURCE_DIR}/include"
  GPULAB_SIM_GENERATED="${generated}"
  GPULAB_SIM_THRUST="${GPULAB_TOOLKIT_THRUST}"
  GPULAB_SIM_RUNTIME="$<TARGET_FILE:gpulab_sim>")
gpulab_warnings(gpulab_sim_places)
add_executable(gpulab-simcc compiler/main.cpp compiler/symbols.cpp compiler/options.cpp)
target_link_libraries(gpulab-simcc PRIVATE gpulab_sim_rewriter gpulab_sim_places)
target_compile_options(gpulab-simcc PRIVATE -O1)
set_target_properties(gpulab-simcc PROPERTIES UNITY_BUILD ${GPULAB_UNITY})
add_dependencies(gpulab-simcc gpulab_sim)
gpulab_warnings(gpulab-simcc)

add_subdirectory(nvcc)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
