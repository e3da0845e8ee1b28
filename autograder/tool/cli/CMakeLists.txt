find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gpulab_cli STATIC ${sources})
target_link_libraries(gpulab_cli PUBLIC gpulab_tool gpulab_reports PRIVATE CLI11::CLI11)
# It takes as long as all the rest, so the two are compiled side by side.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GPULAB_VERSION="${PROJECT_VERSION}")
gpulab_tool_settings(gpulab_cli)

add_executable(gpulab main.cpp)
target_link_libraries(gpulab PRIVATE gpulab_cli)
set_target_properties(gpulab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
gpulab_tool_settings(gpulab)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
