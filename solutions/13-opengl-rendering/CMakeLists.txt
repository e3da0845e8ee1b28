# The viewer in a real window.
if(NOT TARGET gpulab_desktop)
  gpulab_skipped_test(13-opengl-rendering.viewer "the packages of window and window-tests")
  return()
endif()

add_executable(lab-13-viewer-test tests/viewer_test.cpp)
target_link_libraries(lab-13-viewer-test PRIVATE gpulab_desktop gpulab_image gpulab_doctest_main)
target_compile_definitions(lab-13-viewer-test PRIVATE
                           TOOL="$<TARGET_FILE:gpulab>" COURSE="${PROJECT_SOURCE_DIR}")
add_dependencies(lab-13-viewer-test gpulab)
gpulab_warnings(lab-13-viewer-test)
add_test(NAME 13-opengl-rendering.viewer COMMAND lab-13-viewer-test)
set_tests_properties(13-opengl-rendering.viewer PROPERTIES TIMEOUT 1200)
