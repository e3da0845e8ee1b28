gpulab_add_tests(simulator gpulab_sim_rewriter gpulab_sim_places nlohmann_json::nlohmann_json)
find_path(GPULAB_TOOLKIT_INCLUDE cuda_runtime_api.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
target_compile_definitions(gpulab_simulator_tests PRIVATE
  SIMCC="$<TARGET_FILE:gpulab-simcc>" TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  TOOLKIT_INCLUDE="${GPULAB_TOOLKIT_INCLUDE}")
add_dependencies(gpulab_simulator_tests gpulab-simcc)
