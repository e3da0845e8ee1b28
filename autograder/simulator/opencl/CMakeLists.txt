# The simulator as an OpenCL driver. docs/opencl.md describes it. The OpenCL runtime adds this
# folder, since it needs OpenCL's headers and clang.

find_program(GPULAB_OPENCL_CLANG clang REQUIRED)
execute_process(COMMAND ${GPULAB_OPENCL_CLANG} -dumpversion OUTPUT_VARIABLE clang_version
                OUTPUT_STRIP_TRAILING_WHITESPACE)

file(GLOB sources CONFIGURE_DEPENDS compiler/*.cpp driver/*.cpp kernels/*.cpp)
add_library(gpulab_sim_opencl OBJECT ${sources})
target_include_directories(gpulab_sim_opencl PRIVATE . .. ../include ../runtime)
target_include_directories(gpulab_sim_opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
target_compile_definitions(gpulab_sim_opencl PRIVATE CL_TARGET_OPENCL_VERSION=300
  GPULAB_SIM_CLANG="${GPULAB_OPENCL_CLANG}" GPULAB_SIM_CLANG_VERSION="${clang_version}"
  GPULAB_SIM_LD="${CMAKE_LINKER}")
target_compile_options(gpulab_sim_opencl PRIVATE -fno-semantic-interposition
                       -Wno-missing-field-initializers -Wno-ignored-attributes)
target_link_libraries(gpulab_sim_opencl PUBLIC fmt::fmt ${GPULAB_BOOST_CONTEXT} ${CMAKE_DL_LIBS})
target_link_options(gpulab_sim_opencl INTERFACE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# Each folder is one unit.
foreach(source IN LISTS sources)
  string(REGEX MATCH "([a-z]+)/[^/]+$" name ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
endforeach()
set_target_properties(gpulab_sim_opencl PROPERTIES POSITION_INDEPENDENT_CODE ON
                      UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_MODE GROUP)
target_compile_options(gpulab_sim_opencl PRIVATE -O1)
gpulab_warnings(gpulab_sim_opencl)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
