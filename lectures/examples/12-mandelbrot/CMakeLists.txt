# Each example verifies its own result, and must print the lines that the lecture says it does.
set(quoted_lines [[
  printed=$("$0") || { echo "$printed"; exit 1; }
  quoted=$(sed -n "\\|<!-- prints .*/$2 -->|,/^```\$/p" "$1" | grep -v -e '^```' -e '^<!--') &&
  ! echo "$quoted" | grep -vxF -e "$printed"
]])
foreach(example hailstone moths)
  set(target lecture-12-${example})
  add_executable(${target} ${example}.cpp)
  target_link_libraries(${target} PRIVATE gpulab_opencl)
  gpulab_warnings(${target})
  add_test(NAME lectures/examples/12-mandelbrot/${example}.cpp
           COMMAND sh -c "${quoted_lines}" $<TARGET_FILE:${target}>
                   ${PROJECT_SOURCE_DIR}/lectures/12-mandelbrot.md ${example}.cpp)
endforeach()
