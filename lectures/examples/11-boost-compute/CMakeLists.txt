# The example is compiled as a task is, which takes a second in place of ten.
set(tools ${PROJECT_BINARY_DIR}/runtimes/boost-compute)
add_custom_command(
  OUTPUT wind_farm
  COMMAND ${tools}/compile ${CMAKE_CURRENT_SOURCE_DIR}/wind_farm.cpp
          $<TARGET_FILE:gpulab_boost_compute> ${OpenCL_LIBRARY} -o
          ${CMAKE_CURRENT_BINARY_DIR}/wind_farm
  DEPENDS wind_farm.cpp gpulab_boost_compute VERBATIM)
add_custom_target(lecture-11-wind-farm ALL DEPENDS wind_farm)

set(test lectures/examples/11-boost-compute/wind_farm.cpp)
add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_BINARY_DIR}/wind_farm)
set_tests_properties(${test} PROPERTIES ENVIRONMENT OCL_ICD_VENDORS=${tools}/vendors)
