# gpulab-gradescope, which writes a bundle for Gradescope and, built from that bundle, grades there.
find_path(GPULAB_DOCTEST_INCLUDE doctest/doctest.h REQUIRED)
find_path(GPULAB_FMT_INCLUDE fmt/format.h REQUIRED)
find_path(GPULAB_JSON_INCLUDE nlohmann/json.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gpulab-gradescope ${sources})
target_link_libraries(gpulab-gradescope PRIVATE gpulab_classroom gpulab_handout
                      nlohmann_json::nlohmann_json)
target_compile_definitions(gpulab-gradescope PRIVATE
  GPULAB_DOCTEST_INCLUDE="${GPULAB_DOCTEST_INCLUDE}"
  GPULAB_FMT_INCLUDE="${GPULAB_FMT_INCLUDE}"
  GPULAB_JSON_INCLUDE="${GPULAB_JSON_INCLUDE}"
  GPULAB_TOML_INCLUDE="${TOMLPLUSPLUS_INCLUDE_DIR}")
add_dependencies(gpulab-gradescope gpulab-sandbox-init)
gpulab_tool_settings(gpulab-gradescope)
set_target_properties(gpulab-gradescope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                      UNITY_BUILD ${GPULAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
