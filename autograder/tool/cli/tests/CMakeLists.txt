# A course of one tiny lab, on which the tool is tested from end to end.
gpulab_add_labs(${CMAKE_CURRENT_SOURCE_DIR}/course)
# And one that is not CUDA. It is too small to prove itself.
_gpulab_add_lab_tests(${CMAKE_CURRENT_SOURCE_DIR}/host-course/labs/92-host sim gpulab_harness_cpp)

# A stand-in for the NVIDIA driver, to test what the tool makes of the GPUs it may find.
add_library(gpulab_mock_driver MODULE mock_driver/mock_driver.cpp)
set_target_properties(gpulab_mock_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
gpulab_warnings(gpulab_mock_driver)

gpulab_add_tests(cli gpulab_cli nlohmann_json::nlohmann_json)
target_compile_definitions(gpulab_cli_tests PRIVATE
                           MOCK_DRIVER_FOLDER="$<TARGET_FILE_DIR:gpulab_mock_driver>")
add_dependencies(gpulab_cli_tests gpulab gpulab-nvcc gpulab_mock_driver)
set_tests_properties(cli.nvcc PROPERTIES SKIP_REGULAR_EXPRESSION "skipped, because nvcc is missing")
