# Each example checks its own result.
foreach(example arc primes walkers)
  set(target lecture-09-${example})
  add_executable(${target} ${example}.cpp)
  target_compile_options(${target} PRIVATE -fopenmp)
  target_link_options(${target} PRIVATE -fopenmp)
  gpulab_warnings(${target})
  add_test(NAME lectures/examples/09-openmp-amdahl/${example}.cpp COMMAND ${target})
endforeach()

# The lecture's table of static schedules is what primes.cpp prints.
add_test(NAME lectures/examples/09-openmp-amdahl/table
         COMMAND sh -c [[test "$("$0" | grep '`static')" = "$(grep '^| `static.*%' "$1")"]]
                 $<TARGET_FILE:lecture-09-primes>
                 ${CMAKE_CURRENT_SOURCE_DIR}/../../09-openmp-amdahl.md)
