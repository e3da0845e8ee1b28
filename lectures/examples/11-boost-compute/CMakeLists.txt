# The example is compiled as a task is, which takes a second in place of ten.
set(tools ${PROJECT_BINARY_DIR}/runtimes/boost-compute)
add_custom_command(
  OUTPUT wind_farm
  COMMAND ${tools}/compile ${CMAKE_CURRENT_SOURCE_DIR}/wind_farm.cpp
          $<TARGET_FILE:gpulab_boost_compute> ${OpenCL_LIBRARY} -o
          ${CMAKE_CURRENT_BINARY_DIR}/wind_farm
  DEPENDS wind_farm.cpp gpulab_boost_compute VERBATIM)
add_custom_target(lecture-11-wind-farm ALL DEPENDS wind_farm)

set(lectures ${PROJECT_SOURCE_DIR}/lectures)
set(example examples/11-boost-compute/wind_farm.cpp)
add_test(NAME lectures/${example}
         COMMAND ${lectures}/tests/check_printed.sh ${CMAKE_CURRENT_BINARY_DIR}/wind_farm
                 ${lectures}/11-boost-compute.md ${example})
# The simulator builds programs far sooner than PoCL does.
set_tests_properties(lectures/${example} PROPERTIES ENVIRONMENT OCL_ICD_VENDORS=${tools}/vendors)
