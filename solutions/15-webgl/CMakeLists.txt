# The page, driven by real input events, and `view`.
add_executable(lab-15-page-test tests/page_test.cpp)
target_link_libraries(lab-15-page-test PRIVATE gpulab_doctest_main gpulab_harness_webgl
                                               gpulab_tool)
target_compile_definitions(lab-15-page-test PRIVATE
                           TOOL="$<TARGET_FILE:gpulab>" COURSE="${PROJECT_SOURCE_DIR}")
add_dependencies(lab-15-page-test gpulab gpulab-handout)
gpulab_warnings(lab-15-page-test)
add_test(NAME 15-webgl.page COMMAND lab-15-page-test)
set_tests_properties(15-webgl.page PROPERTIES TIMEOUT 1200)
