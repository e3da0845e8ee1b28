# The tests grade the tool's fixture course, through the real command line.
gpulab_add_tests(classroom gpulab_classroom nlohmann_json::nlohmann_json)
target_sources(gpulab_classroom_tests PRIVATE ../../cli/tests/workspace.cpp)
add_dependencies(gpulab_classroom_tests gpulab gpulab-classroom gpulab-handout)

# A second lab, for the test of a whole term. Its tests are faulty on purpose, so it is not proved.
_gpulab_add_lab_tests(${CMAKE_CURRENT_SOURCE_DIR}/term-course/labs/93-clamp sim gpulab_harness_cpp)

add_dependencies(gpulab_classroom_tests gpulab_mock_driver)
target_compile_definitions(gpulab_classroom_tests PRIVATE
                           MOCK_DRIVER_FOLDER="$<TARGET_FILE_DIR:gpulab_mock_driver>")
set_tests_properties(classroom.gpus_nvcc PROPERTIES
                     SKIP_REGULAR_EXPRESSION "skipped, because nvcc is missing")
