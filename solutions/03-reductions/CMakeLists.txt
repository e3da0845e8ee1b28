# The course's README shows what this lab says of a missing barrier.
add_test(NAME 03-reductions.readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/readme_sample.sh
                                           ${PROJECT_SOURCE_DIR} $<TARGET_FILE:gpulab>)
