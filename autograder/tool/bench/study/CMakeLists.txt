# gpulab-study, which is behind `gpulab study`. It is built when first used.
gpulab_add_helper_program(study gpulab_bench)
target_link_libraries(gpulab_study PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(gpulab_study PRIVATE ${PROJECT_SOURCE_DIR}/autograder/harness/include)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
