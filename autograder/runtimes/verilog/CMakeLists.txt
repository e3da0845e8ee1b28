# verilator itself is a Perl script that only starts this program.
find_program(GPULAB_VERILATOR verilator_bin REQUIRED)
find_program(GPULAB_YOSYS yosys REQUIRED)
find_program(GPULAB_NEXTPNR nextpnr-ice40 REQUIRED)
execute_process(COMMAND ${GPULAB_VERILATOR} --getenv VERILATOR_ROOT OUTPUT_VARIABLE verilator_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(verilator_headers ${verilator_root}/include ${verilator_root}/include/vltstd)

gpulab_add_runtime(HOST_ARRAYS
  SOURCES src/design.cpp src/elaborate.cpp src/lint.cpp src/netlist.cpp src/on_verilog.cpp
          src/sanitize_source.cpp src/scratch_dir.cpp src/stream.cpp src/subset.cpp
          src/synthesis.cpp src/testbench.cpp src/verilate.cpp
  LIBRARIES ${CMAKE_DL_LIBS})
target_compile_definitions(gpulab_harness_verilog PRIVATE
  GPULAB_VERILOG_TOOLS="${tools}" GPULAB_CXX="${CMAKE_CXX_COMPILER}"
  GPULAB_VERILATOR="${GPULAB_VERILATOR}" GPULAB_YOSYS="${GPULAB_YOSYS}"
  GPULAB_NEXTPNR="${GPULAB_NEXTPNR}")
set_target_properties(gpulab_harness_verilog PROPERTIES UNITY_BUILD ${GPULAB_UNITY}
                      UNITY_BUILD_BATCH_SIZE 0)
# It runs once a cycle.
set_source_files_properties(src/testbench.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_executable(verilog-compile-design compile_design.cpp)
target_include_directories(verilog-compile-design PRIVATE src)
target_link_libraries(verilog-compile-design PRIVATE gpulab_harness_verilog)
set_target_properties(verilog-compile-design PROPERTIES OUTPUT_NAME compile-design)
gpulab_warnings(verilog-compile-design)

# Verilator's own library and headers take ten times as long to compile as a design does, so both
# are compiled once. No debug information: linking it would slow every check.
file(CONFIGURE OUTPUT verilated_all.cpp CONTENT [[
#include <verilated.cpp>
#include <verilated_threads.cpp>
#include <verilated_vcd_c.cpp>
]])
add_library(gpulab_verilated STATIC ${CMAKE_CURRENT_BINARY_DIR}/verilated_all.cpp)
target_include_directories(gpulab_verilated SYSTEM PUBLIC ${verilator_headers})
target_compile_options(gpulab_verilated PRIVATE -O0 -g0 -w)
target_link_libraries(gpulab_verilated PUBLIC Threads::Threads)
set_target_properties(gpulab_verilated PROPERTIES OUTPUT_NAME verilated
                      POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
gpulab_runtime_tools(verilog-compile-design gpulab_verilated)

list(TRANSFORM verilator_headers PREPEND -I OUTPUT_VARIABLE model_flags)
list(APPEND model_flags -w -fPIC -pthread)
gpulab_quick_options(HEADERS verilated.h verilated_vcd_c.h FLAGS ${model_flags})
list(JOIN model_flags "\"\n\"" quoted_flags)
file(CONFIGURE OUTPUT ${tools}/model-flags CONTENT "-std=c++20\n\"${quoted_flags}\"\n")

# The sandbox of `grade` shows only the runtime's folder.
configure_file(model/adapter.inc ${tools}/adapter.inc COPYONLY)
configure_file(include/gpulab/verilog/model.hpp ${tools}/model.hpp COPYONLY)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
