# Keeps the lectures true. Every example runs clean on the simulator, and what a lecture quotes
# from one, code or counts, still matches it. README.md describes the markers.
if(NOT BUILD_TESTING)
  return()
endif()

file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*/*.cu)
foreach(example IN LISTS examples)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${example})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${example})
  cmake_path(GET stem PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})

  add_test(NAME lectures/${example}
           COMMAND ${CMAKE_COMMAND} -DSIMCC=$<TARGET_FILE:gpulab-simcc> -DSOURCE=${source}
                   "-DINCLUDES=${GPULAB_COMMON_INCLUDE_OPTIONS}"
                   -DPCH=${PROJECT_BINARY_DIR}/task-pch -DSTEM=${stem}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/run_example.cmake)
  set_tests_properties(lectures/${example} PROPERTIES FIXTURES_SETUP lecture_events)
endforeach()
list(TRANSFORM examples PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(beams ${CMAKE_CURRENT_SOURCE_DIR}/examples/19-tensor-cores/beams)
list(REMOVE_ITEM examples ${beams}.cu ${beams}_hopper.cu)
gpulab_add_nvcc_test(lectures/nvcc -arch=sm_75 ${examples})
gpulab_add_nvcc_test(lectures/nvcc-ampere -arch=sm_80 ${beams}.cu)
gpulab_add_nvcc_test(lectures/nvcc-hopper -arch=compute_90a -code=sm_90a ${beams}_hopper.cu)

add_executable(gpulab_lecture_tests tests/quotes_test.cpp)
target_compile_definitions(gpulab_lecture_tests PRIVATE LECTURES="${CMAKE_CURRENT_SOURCE_DIR}"
                                                        EVENTS="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gpulab_lecture_tests PRIVATE gpulab_doctest_main nlohmann_json::nlohmann_json)
gpulab_warnings(gpulab_lecture_tests)
add_dependencies(gpulab_lecture_tests gpulab_task_pch)  # The examples are compiled as tasks are.
add_test(NAME lectures/quotes COMMAND gpulab_lecture_tests)
set_tests_properties(lectures/quotes PROPERTIES FIXTURES_REQUIRED lecture_events)
