# Each page verifies its own result, and must show the lines that the lecture says it does.
set(lectures ${PROJECT_SOURCE_DIR}/lectures)
foreach(example disc savings)
  set(target lecture-15-${example})
  set(page examples/15-webgl/${example}.html)
  add_executable(${target} print_page.cpp)
  target_compile_definitions(${target} PRIVATE PAGE="${lectures}/${page}")
  target_link_libraries(${target} PRIVATE gpulab_harness_webgl)
  gpulab_warnings(${target})
  add_test(NAME lectures/${page}
           COMMAND ${lectures}/tests/check_printed.sh $<TARGET_FILE:${target}>
                   ${lectures}/15-webgl.md ${page})
endforeach()
