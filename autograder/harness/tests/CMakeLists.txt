# The harness is tested as grading uses it: `subject` is a test program whose cases go wrong in
# every way, and the tests run it and read its records.
set(subject ${CMAKE_CURRENT_BINARY_DIR}/subject)

add_library(gpulab_harness_subject_cases OBJECT subject_cases.cpp)
target_link_libraries(gpulab_harness_subject_cases PRIVATE gpulab_harness_sim)
gpulab_warnings(gpulab_harness_subject_cases)

add_custom_command(
  OUTPUT ${subject}
  COMMAND gpulab-simcc ${GPULAB_COMMON_INCLUDE_OPTIONS} -o ${subject}
          ${CMAKE_CURRENT_SOURCE_DIR}/subject_tasks.cu
          $<TARGET_OBJECTS:gpulab_harness_subject_cases> $<TARGET_FILE:gpulab_harness_sim>
  DEPENDS subject_tasks.cu subject_tasks.hpp gpulab-simcc gpulab_harness_sim
          gpulab_harness_subject_cases $<TARGET_OBJECTS:gpulab_harness_subject_cases>
  VERBATIM)
add_custom_target(gpulab_harness_subject DEPENDS ${subject})

add_executable(gpulab_harness_tests bench_test.cpp record_test.cpp)
add_dependencies(gpulab_harness_tests gpulab_harness_subject)
target_include_directories(gpulab_harness_tests PRIVATE ../include)
target_link_libraries(gpulab_harness_tests PRIVATE gpulab_common gpulab_sim gpulab_doctest_main
                                                   nlohmann_json::nlohmann_json)
gpulab_warnings(gpulab_harness_tests)
set_target_properties(gpulab_harness_tests PROPERTIES UNITY_BUILD ${GPULAB_UNITY})
add_test(NAME harness COMMAND gpulab_harness_tests)
