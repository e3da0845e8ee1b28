# Fills the calling runtime's ${tools} with the OpenCL harness, the simulator's driver and their lists.
# The arguments go on to gpulab_add_runtime(). Runtimes that call this share the compiled objects.
function(gpulab_add_opencl_runtime)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(NOT TARGET gpulab_opencl_harness)
    _gpulab_add_opencl_objects(${here})
  endif()
  gpulab_add_runtime(SOURCES $<TARGET_OBJECTS:gpulab_opencl_harness> LIBRARIES gpulab_opencl ${ARGN})
  target_include_directories(gpulab_harness_${runtime} PUBLIC ${here}/include)

  add_library(${runtime}-simulator MODULE $<TARGET_OBJECTS:gpulab_sim>)
  target_link_libraries(${runtime}-simulator PRIVATE gpulab_sim_opencl)
  set_target_properties(${runtime}-simulator PROPERTIES PREFIX "" OUTPUT_NAME simulator)

  add_executable(${runtime}-devices $<TARGET_OBJECTS:gpulab_opencl_devices>)
  target_link_libraries(${runtime}-devices PRIVATE gpulab_opencl)
  set_target_properties(${runtime}-devices PROPERTIES OUTPUT_NAME devices)
  gpulab_runtime_tools(${runtime}-simulator ${runtime}-devices)

  # The simulator is no registered driver, so its pass has a list of drivers of its own.
  file(CONFIGURE OUTPUT ${tools}/vendors/simulator.icd CONTENT "${tools}/simulator.so\n")

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${here}/src/interposed.hpp)
  file(STRINGS ${here}/src/interposed.hpp calls REGEX "^INTERPOSE")
  list(TRANSFORM calls REPLACE "INTERPOSE\\((.*)\\)" "-Wl,--wrap=\\1\n")
  list(JOIN calls "" calls)
  file(CONFIGURE OUTPUT ${tools}/interposed CONTENT "${calls}")
endfunction()

function(_gpulab_add_opencl_objects here)
  set(harness ${PROJECT_SOURCE_DIR}/autograder/harness)
  set(simulator ${PROJECT_SOURCE_DIR}/autograder/simulator)
  add_subdirectory(${simulator}/opencl ${PROJECT_BINARY_DIR}/autograder/simulator/opencl)

  file(GLOB sources CONFIGURE_DEPENDS ${here}/src/*.cpp)
  add_library(gpulab_opencl_harness OBJECT ${sources})
  target_include_directories(gpulab_opencl_harness PRIVATE ${here}/include ${harness}/include
                             ${harness}/src ${simulator}/include)
  # One unit builds in a third of the time. A benchmark links only_device.cpp without the rest.
  set_target_properties(gpulab_opencl_harness PROPERTIES UNITY_BUILD ${GPULAB_UNITY}
                        UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${here}/src/only_device.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # A task may use the calls of any version.
  target_compile_definitions(gpulab_opencl_harness PRIVATE CL_TARGET_OPENCL_VERSION=300
                             CL_USE_DEPRECATED_OPENCL_1_2_APIS)

  add_library(gpulab_opencl_devices OBJECT ${here}/devices.cpp)

  foreach(target IN ITEMS gpulab_opencl_harness gpulab_opencl_devices)
    target_link_libraries(${target} PRIVATE gpulab_opencl)
    target_compile_options(${target} PRIVATE -g0)
    gpulab_warnings(${target})
  endforeach()
endfunction()
