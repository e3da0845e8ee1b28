add_test(NAME 11-boost-compute.view
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/view_test.sh $<TARGET_FILE:gpulab>)
# As the proof's pass on the CPU, so that PoCL builds each program once for both.
set_tests_properties(11-boost-compute.view PROPERTIES LABELS 11-boost-compute TIMEOUT 600
                     ENVIRONMENT "GPULAB_PASS=cpu;POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/tools-cache/pocl")
