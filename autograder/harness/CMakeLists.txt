# gpulab_harness_sim and gpulab_harness_gpu: main() and all that a lab's tests call. Neither has
# debug information, so that a finding names the student's line and never one of theirs.

add_library(gpulab_harness_core OBJECT
  src/array.cpp src/compare.cpp src/current_case.cpp src/display.cpp src/doctest_runner.cpp
  src/main.cpp src/random.cpp src/record.cpp src/run.cpp src/sign_result.cpp)
target_include_directories(gpulab_harness_core PRIVATE include)
target_link_libraries(gpulab_harness_core PRIVATE gpulab_common doctest::doctest
                                                  nlohmann_json::nlohmann_json)
target_compile_options(gpulab_harness_core PRIVATE -g0)
gpulab_warnings(gpulab_harness_core)
# These loop over every element. The rest runs once a case, and compiles faster unoptimised.
set_source_files_properties(src/array.cpp src/compare.cpp src/picture.cpp src/random.cpp
                            PROPERTIES COMPILE_OPTIONS -O1)

# What only the other runtimes use.
add_library(gpulab_harness_events OBJECT EXCLUDE_FROM_ALL
  src/call_site.cpp src/events.cpp src/picture.cpp)
target_include_directories(gpulab_harness_events PRIVATE include)
target_link_libraries(gpulab_harness_events PRIVATE gpulab_common nlohmann_json::nlohmann_json)
target_compile_options(gpulab_harness_events PRIVATE -g0)
gpulab_warnings(gpulab_harness_events)

function(_gpulab_add_harness device runtime source)
  set(target gpulab_harness_${device})
  add_library(${target} STATIC $<TARGET_OBJECTS:gpulab_harness_core> src/cuda_calls.cpp
                               src/large.cpp ${source})
  target_include_directories(${target} PUBLIC include)
  target_link_libraries(${target} PUBLIC gpulab_common doctest::doctest ${runtime})
  target_compile_options(${target} PUBLIC -g0 INTERFACE -O1)
  gpulab_warnings(${target})
endfunction()

_gpulab_add_harness(sim gpulab_sim src/on_simulator.cpp)
if(TARGET CUDA::cudart_static)
  _gpulab_add_harness(gpu CUDA::cudart_static src/on_gpu.cpp)
  set_target_properties(gpulab_harness_gpu PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
