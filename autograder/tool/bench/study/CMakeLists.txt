# The part of gpulab-bench that is behind `gpulab study`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpulab_study STATIC ${sources})
target_link_libraries(gpulab_study PUBLIC gpulab_bench PRIVATE nlohmann_json::nlohmann_json)
gpulab_tool_settings(gpulab_study)
target_include_directories(gpulab_study PRIVATE ${PROJECT_SOURCE_DIR}/autograder/harness/include)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
