# The rule by which pictures are judged, and the viewer in a real window.
set(lab ${PROJECT_SOURCE_DIR}/labs/12-mandelbrot)

add_executable(lab-12-orbit-test tests/orbit_test.cpp)
target_include_directories(lab-12-orbit-test PRIVATE ${lab})
target_link_libraries(lab-12-orbit-test PRIVATE gpulab_opencl gpulab_doctest_main)
target_compile_options(lab-12-orbit-test PRIVATE -O1 -ffp-contract=off)
gpulab_warnings(lab-12-orbit-test)
add_test(NAME 12-mandelbrot.orbit COMMAND lab-12-orbit-test)

if(NOT TARGET gpulab_desktop OR NOT TARGET gpulab_image)
  gpulab_skipped_test(12-mandelbrot.viewer "the packages of image, window and window-tests")
  return()
endif()

add_library(lab-12-no-double MODULE tests/no_double.cpp)
target_link_libraries(lab-12-no-double PRIVATE gpulab_opencl ${CMAKE_DL_LIBS})
gpulab_warnings(lab-12-no-double)

add_executable(lab-12-viewer-test tests/viewer_test.cpp)
target_include_directories(lab-12-viewer-test PRIVATE ${lab})
target_link_libraries(lab-12-viewer-test PRIVATE gpulab_desktop gpulab_image gpulab_opencl
                                                 gpulab_doctest_main)
target_compile_definitions(lab-12-viewer-test PRIVATE
                           TOOL="$<TARGET_FILE:gpulab>" COURSE="${PROJECT_SOURCE_DIR}"
                           NO_DOUBLE="$<TARGET_FILE:lab-12-no-double>")
add_dependencies(lab-12-viewer-test gpulab lab-12-no-double)
gpulab_warnings(lab-12-viewer-test)
add_test(NAME 12-mandelbrot.viewer COMMAND lab-12-viewer-test)
set_tests_properties(12-mandelbrot.viewer PROPERTIES TIMEOUT 1200)
