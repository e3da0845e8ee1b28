gpulab_add_tests(handout gpulab_handout nlohmann_json::nlohmann_json)
target_sources(gpulab_handout_tests PRIVATE ../../cli/tests/workspace.cpp)
add_dependencies(gpulab_handout_tests gpulab gpulab-handout)
