# toml++'s own CMake file differs between distributions, so its two parts are looked for directly.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
find_library(TOMLPLUSPLUS_LIBRARY tomlplusplus)
find_path(UCHARDET_INCLUDE_DIR uchardet/uchardet.h REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)

# What every program of the tool uses. It is one library, since that compiles fastest.
file(GLOB sources CONFIGURE_DEPENDS base/*.cpp toolchain/*.cpp grading/*.cpp authoring/*.cpp)
add_library(gpulab_tool STATIC ${sources})
configure_file(toolchain/build_paths.hpp.in build_paths.hpp @ONLY)
target_include_directories(gpulab_tool PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(gpulab_tool SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR} ${UCHARDET_INCLUDE_DIR})
target_link_libraries(gpulab_tool PUBLIC fmt::fmt Threads::Threads
                      PRIVATE nlohmann_json::nlohmann_json ${UCHARDET_LIBRARY} ${CMAKE_DL_LIBS})
if(TOMLPLUSPLUS_LIBRARY)
  target_link_libraries(gpulab_tool PRIVATE ${TOMLPLUSPLUS_LIBRARY})
  target_compile_definitions(gpulab_tool PRIVATE TOML_HEADER_ONLY=0 TOML_SHARED_LIB=1)
endif()
if(GPULAB_CONDA)  # Its iconv.h is not the C library's.
  find_package(Iconv REQUIRED)
  target_link_libraries(gpulab_tool PRIVATE Iconv::Iconv)
endif()
gpulab_tool_settings(gpulab_tool)

# What the tool builds on demand, and built-files.txt, which tells it where each thing is.
add_library(gpulab_exit_backtrace OBJECT toolchain/exit_backtrace/exit_backtrace.cpp)
target_compile_options(gpulab_exit_backtrace PRIVATE -O1 -fPIE)
gpulab_warnings(gpulab_exit_backtrace)
list(JOIN GPULAB_ARITHMETIC " " arithmetic)
set(built_files "c++=${CMAKE_CXX_COMPILER}" "arithmetic=${arithmetic}" "ctest=${CMAKE_CTEST_COMMAND}"
    "linker=${GPULAB_LINKER}" "exit_backtrace=$<TARGET_OBJECTS:gpulab_exit_backtrace>"
    "view_escape=$<TARGET_OBJECTS:gpulab_view_escape>")

add_custom_target(gpulab_run_tools)
add_dependencies(gpulab_run_tools gpulab-simcc gpulab_sim gpulab_exit_backtrace)

# With the CUDA prelude and common's core precompiled, a task compiles in a fraction of the time.
set(pch ${PROJECT_BINARY_DIR}/task-pch)
set(common ${PROJECT_SOURCE_DIR}/common/include)
set(pch_source ${PROJECT_SOURCE_DIR}/autograder/runtimes/cuda/precompiled.hpp)
file(GLOB_RECURSE pch_headers CONFIGURE_DEPENDS ${common}/* ../simulator/include/*)
add_custom_command(
  OUTPUT ${pch}/prelude.hpp.gch
  COMMAND gpulab-simcc -I ${common} --make-pch ${pch} ${pch_source}
  DEPENDS gpulab-simcc ${pch_source} ${pch_headers}
  COMMENT "Precompiling the headers of tasks"
  VERBATIM)
add_custom_target(gpulab_task_pch DEPENDS ${pch}/prelude.hpp.gch)

list(APPEND built_files "pch=${pch}" "toolkit_thrust=${GPULAB_TOOLKIT_THRUST}"
     "simcc=$<TARGET_FILE:gpulab-simcc>" "simulator_nvcc=$<TARGET_FILE:gpulab-nvcc>"
     "simulator=$<TARGET_FILE:gpulab_sim>" "harness_sim=$<TARGET_FILE:gpulab_harness_sim>")
if(TARGET gpulab_harness_gpu)
  list(APPEND built_files "harness_gpu=$<TARGET_FILE:gpulab_harness_gpu>")
endif()
list(JOIN built_files "\n" built_files)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/built-files.txt CONTENT "${built_files}\n")

add_subdirectory(reports)
add_subdirectory(cli)
add_subdirectory(bench)
add_subdirectory(handout)
add_subdirectory(site)
if(NOT GPULAB_HANDOUT)
  add_subdirectory(classroom)
endif()
if(BUILD_TESTING)
  add_subdirectory(grading/tests)
  add_subdirectory(tests/desktop)
  add_test(NAME toml-words COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/toml_words.cmake)
  add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/layers.sh ${PROJECT_SOURCE_DIR})
  add_test(NAME documented-headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/documented_headers.sh
                                           ${PROJECT_SOURCE_DIR} $<TARGET_FILE:gpulab>)
  gpulab_missing_packages(missing editor-tests)
  if(missing)
    gpulab_skipped_test(editor "${missing}")
  else()
    add_test(NAME editor COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/editor.sh
                                 ${PROJECT_SOURCE_DIR} $<TARGET_FILE:gpulab> ${PROJECT_BINARY_DIR})
  endif()
  add_test(NAME handout-commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/handout_commands.sh
                                         ${PROJECT_SOURCE_DIR} $<TARGET_FILE:gpulab>)
endif()
