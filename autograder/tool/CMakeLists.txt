# toml++'s own CMake file differs between distributions, so its two parts are looked for directly.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
find_library(TOMLPLUSPLUS_LIBRARY tomlplusplus)
find_path(UCHARDET_INCLUDE_DIR uchardet/uchardet.h REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpulab_grading STATIC ${sources})
configure_file(build_paths.hpp.in build_paths.hpp @ONLY)
target_include_directories(gpulab_grading PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(gpulab_grading SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR} ${UCHARDET_INCLUDE_DIR})
target_link_libraries(gpulab_grading PUBLIC fmt::fmt Threads::Threads
                      PRIVATE nlohmann_json::nlohmann_json ${UCHARDET_LIBRARY} ${CMAKE_DL_LIBS})
if(TOMLPLUSPLUS_LIBRARY)
  target_link_libraries(gpulab_grading PRIVATE ${TOMLPLUSPLUS_LIBRARY})
  target_compile_definitions(gpulab_grading PRIVATE TOML_HEADER_ONLY=0 TOML_SHARED_LIB=1)
endif()
if(GPULAB_CONDA)  # Its iconv.h is not the C library's.
  find_package(Iconv REQUIRED)
  target_link_libraries(gpulab_grading PRIVATE Iconv::Iconv)
endif()
gpulab_tool_settings(gpulab_grading)

# What the tool builds on demand, and built-files.txt, which tells it where each thing is.
add_library(gpulab_last_words OBJECT last_words/last_words.cpp)
target_compile_options(gpulab_last_words PRIVATE -O1 -fPIE)
gpulab_warnings(gpulab_last_words)
list(JOIN GPULAB_ARITHMETIC " " arithmetic)
set(built_files "c++=${CMAKE_CXX_COMPILER}" "arithmetic=${arithmetic}" "ctest=${CMAKE_CTEST_COMMAND}"
    "last_words=$<TARGET_OBJECTS:gpulab_last_words>"
    "view_escape=$<TARGET_OBJECTS:gpulab_view_escape>")

add_custom_target(gpulab_run_tools)
add_dependencies(gpulab_run_tools gpulab-simcc gpulab_sim gpulab_last_words)

# With the CUDA prelude and common's headers precompiled, a task compiles in a fraction of the time.
set(pch ${PROJECT_BINARY_DIR}/task-pch)
set(common ${PROJECT_SOURCE_DIR}/common/include)
file(GLOB_RECURSE pch_headers CONFIGURE_DEPENDS ${common}/* ../simulator/include/*)
add_custom_command(
  OUTPUT ${pch}/prelude.hpp.gch
  COMMAND gpulab-simcc -I ${common} --make-pch ${pch} ${common}/gpulab/gpulab.hpp
  DEPENDS gpulab-simcc ${pch_headers}
  COMMENT "Precompiling the headers of tasks"
  VERBATIM)
add_custom_target(gpulab_task_pch DEPENDS ${pch}/prelude.hpp.gch)

list(APPEND built_files "pch=${pch}" "toolkit_thrust=${GPULAB_TOOLKIT_THRUST}"
     "simcc=$<TARGET_FILE:gpulab-simcc>"
     "simulator=$<TARGET_FILE:gpulab_sim>" "harness_sim=$<TARGET_FILE:gpulab_harness_sim>")
if(TARGET gpulab_harness_gpu)
  list(APPEND built_files "harness_gpu=$<TARGET_FILE:gpulab_harness_gpu>")
endif()
list(JOIN built_files "\n" built_files)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/built-files.txt CONTENT "${built_files}\n")

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
