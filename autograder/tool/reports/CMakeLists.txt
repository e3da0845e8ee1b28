# The page carries its style sheet inside it, and so does the tool.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css)
file(READ page.css page_style)
file(CONFIGURE OUTPUT page_style.hpp @ONLY
     CONTENT "#pragma once\ninline constexpr char page_style[] = R\"css(@page_style@)css\";\n")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB bench_sources CONFIGURE_DEPENDS bench_*.cpp ladder_plot.cpp sweep_plot.cpp)
list(REMOVE_ITEM sources ${bench_sources})
add_library(gpulab_reports STATIC ${sources})
target_include_directories(gpulab_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gpulab_reports PUBLIC gpulab_tool
                      PRIVATE gpulab_common nlohmann_json::nlohmann_json)
gpulab_tool_settings(gpulab_reports)

# Apart, so that a first `check` does not wait for it.
add_library(gpulab_bench_reports STATIC ${bench_sources})
target_link_libraries(gpulab_bench_reports PUBLIC gpulab_reports
                      PRIVATE nlohmann_json::nlohmann_json)
gpulab_tool_settings(gpulab_bench_reports)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
