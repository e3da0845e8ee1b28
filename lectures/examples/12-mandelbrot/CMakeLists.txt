# Each example verifies its own result, and must print the lines that the lecture says it does.
set(lectures ${PROJECT_SOURCE_DIR}/lectures)
foreach(example hailstone moths)
  set(target lecture-12-${example})
  set(source examples/12-mandelbrot/${example}.cpp)
  add_executable(${target} ${example}.cpp)
  target_link_libraries(${target} PRIVATE gpulab_opencl)
  gpulab_warnings(${target})
  add_test(NAME lectures/${source}
           COMMAND ${lectures}/tests/check_printed.sh $<TARGET_FILE:${target}>
                   ${lectures}/12-mandelbrot.md ${source})
endforeach()
