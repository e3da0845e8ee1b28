# The part of gpulab-classroom that writes a bundle for Gradescope and, built from it, grades there.
find_path(GPULAB_DOCTEST_INCLUDE doctest/doctest.h REQUIRED)
find_path(GPULAB_FMT_INCLUDE fmt/format.h REQUIRED)
find_path(GPULAB_JSON_INCLUDE nlohmann/json.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpulab_gradescope STATIC ${sources})
target_link_libraries(gpulab_gradescope PRIVATE gpulab_classroom gpulab_handout
                      nlohmann_json::nlohmann_json)
target_compile_definitions(gpulab_gradescope PRIVATE
  GPULAB_DOCTEST_INCLUDE="${GPULAB_DOCTEST_INCLUDE}"
  GPULAB_FMT_INCLUDE="${GPULAB_FMT_INCLUDE}"
  GPULAB_JSON_INCLUDE="${GPULAB_JSON_INCLUDE}"
  GPULAB_TOML_INCLUDE="${TOMLPLUSPLUS_INCLUDE_DIR}")
gpulab_tool_settings(gpulab_gradescope)
