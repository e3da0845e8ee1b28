find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gpulab_cli STATIC ${sources})
target_link_libraries(gpulab_cli PUBLIC gpulab_tool gpulab_reports)
gpulab_tool_settings(gpulab_cli)

add_executable(gpulab main.cpp)
target_link_libraries(gpulab PRIVATE gpulab_cli CLI11::CLI11)
target_compile_definitions(gpulab PRIVATE GPULAB_VERSION="${PROJECT_VERSION}")
set_target_properties(gpulab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
gpulab_tool_settings(gpulab)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
