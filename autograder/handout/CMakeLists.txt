# gpulab-handout, which is behind `release`, `update`, `pack` and `new-lab`. It is built when one of
# them is first used, and needs no package that `check` does not.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gpulab_handout STATIC ${sources})
target_link_libraries(gpulab_handout PUBLIC gpulab_cli)
target_compile_definitions(gpulab_handout PRIVATE GPULAB_CMAKE="${CMAKE_COMMAND}")
gpulab_tool_settings(gpulab_handout)

add_executable(gpulab-handout main.cpp)
target_link_libraries(gpulab-handout PRIVATE gpulab_handout)
set_target_properties(gpulab-handout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
gpulab_tool_settings(gpulab-handout)

if(BUILD_TESTING)
  # What `new-lab` starts from is a course of one lab, so it proves itself like any other.
  gpulab_add_labs(${CMAKE_CURRENT_SOURCE_DIR}/scaffold)
  add_subdirectory(tests)
endif()
