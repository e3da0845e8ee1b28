# The filters' definitions against OpenCV, and the viewer on the simulator.
if(NOT TARGET gpulab_image OR NOT TARGET gpulab_window)
  gpulab_skipped_test(16-image-filters.opencv "the packages of image and window")
  return()
endif()

add_executable(lab-16-opencv-test tests/opencv_test.cpp)
target_include_directories(lab-16-opencv-test PRIVATE ${PROJECT_SOURCE_DIR}/labs/16-image-filters
                           ${PROJECT_SOURCE_DIR}/autograder/harness/include)
target_link_libraries(lab-16-opencv-test PRIVATE gpulab_opencv gpulab_image gpulab_doctest_main)
target_compile_definitions(lab-16-opencv-test PRIVATE TOOL="$<TARGET_FILE:gpulab>")
add_dependencies(lab-16-opencv-test gpulab)
gpulab_warnings(lab-16-opencv-test)
add_test(NAME 16-image-filters.opencv COMMAND lab-16-opencv-test)
set_tests_properties(16-image-filters.opencv PROPERTIES
                     ENVIRONMENT GPULAB_COURSE_DIR=${PROJECT_SOURCE_DIR})
