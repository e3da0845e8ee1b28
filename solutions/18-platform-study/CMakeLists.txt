# The study, from end to end. The tool builds its programs, so the library below only tells editors
# and linters how.
set(lab ${PROJECT_SOURCE_DIR}/labs/18-platform-study)
set(filters ${PROJECT_SOURCE_DIR}/labs/16-image-filters)
add_library(lab-18-study OBJECT EXCLUDE_FROM_ALL ${lab}/study/measure.cpp ${lab}/study/on_serial.cpp
            ${lab}/study/on_openmp.cpp ${lab}/study/on_opencl.cpp ${lab}/study/on_glsl.cpp)
target_include_directories(lab-18-study PRIVATE ${lab} ${PROJECT_SOURCE_DIR}/labs/17-fpga-filters)
target_link_libraries(lab-18-study PRIVATE gpulab_harness_opencl gpulab_harness_opengl)
target_compile_options(lab-18-study PRIVATE -fopenmp)

function(add_study_test part)
  add_test(NAME 18-platform-study.${part} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/study.sh $<TARGET_FILE:gpulab> ${part})
  set_tests_properties(18-platform-study.${part} PROPERTIES TIMEOUT 1200)
endfunction()

add_study_test(study)
if(TARGET gpulab_harness_verilog)
  target_sources(lab-18-study PRIVATE ${lab}/study/on_fpga.cpp)
  target_link_libraries(lab-18-study PRIVATE gpulab_harness_verilog)
  add_study_test(study-fpga)
else()
  gpulab_skipped_test(18-platform-study.study-fpga "the packages of verilog")
endif()

if(CUDAToolkit_NVCC_EXECUTABLE)
  add_test(NAME 18-platform-study.study-nvcc
           COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20 -arch=sm_75 -ptx -I${filters}
                   ${GPULAB_COMMON_INCLUDE_OPTIONS} ${lab}/study/on_cuda.cu
                   ${lab}/study/on_cuda_filters.cu)
else()
  gpulab_skipped_test(18-platform-study.study-nvcc nvcc)
endif()
