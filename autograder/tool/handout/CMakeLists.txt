# gpulab-handout, which is behind `release`, `update`, `pack` and `new-lab`. It is built when one of
# them is first used, and needs no package that `check` does not.
gpulab_add_helper_program(handout gpulab_cli)
target_compile_definitions(gpulab_handout PRIVATE GPULAB_CMAKE="${CMAKE_COMMAND}")

if(BUILD_TESTING)
  # What `new-lab` starts from is a course of one lab, so it proves itself like any other.
  gpulab_add_labs(${CMAKE_CURRENT_SOURCE_DIR}/scaffold)
  add_subdirectory(tests)
endif()
