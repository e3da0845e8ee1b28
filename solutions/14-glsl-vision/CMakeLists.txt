# The margins of the planted scenes, and the viewer in a real window.
add_executable(lab-14-margins-test tests/margins_test.cpp)
target_include_directories(lab-14-margins-test PRIVATE ${PROJECT_SOURCE_DIR}/labs/14-glsl-vision)
target_link_libraries(lab-14-margins-test PRIVATE gpulab_opengl)
target_compile_options(lab-14-margins-test PRIVATE -O2)
gpulab_warnings(lab-14-margins-test)
add_test(NAME 14-glsl-vision.margins COMMAND lab-14-margins-test)

if(NOT TARGET gpulab_desktop)
  gpulab_skipped_test(14-glsl-vision.viewer "the packages of window and window-tests")
  return()
endif()

add_executable(lab-14-viewer-test tests/viewer_test.cpp)
target_link_libraries(lab-14-viewer-test PRIVATE gpulab_desktop gpulab_image gpulab_doctest_main)
target_compile_definitions(lab-14-viewer-test PRIVATE TOOL="$<TARGET_FILE:gpulab>"
                                                      COURSE="${PROJECT_SOURCE_DIR}")
add_dependencies(lab-14-viewer-test gpulab)
gpulab_warnings(lab-14-viewer-test)
add_test(NAME 14-glsl-vision.viewer COMMAND lab-14-viewer-test)
set_tests_properties(14-glsl-vision.viewer PROPERTIES TIMEOUT 1200)
