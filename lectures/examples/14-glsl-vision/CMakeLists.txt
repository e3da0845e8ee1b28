add_executable(lecture-14-life life.cpp)
target_link_libraries(lecture-14-life PRIVATE gpulab_opengl)
gpulab_warnings(lecture-14-life)

set(lectures ${PROJECT_SOURCE_DIR}/lectures)
set(example examples/14-glsl-vision/life.cpp)
add_test(NAME lectures/${example}
         COMMAND ${lectures}/tests/check_printed.sh $<TARGET_FILE:lecture-14-life>
                 ${lectures}/14-glsl-vision.md ${example})
