# Builds each lab's tests. The tool links them to a student's code when it checks a task.

# Target lab-NAME-DEVICE compiles the tests, and labs/NAME.DEVICE in the build folder lists the
# objects for the tool. DEVICE is `gpu` for nvcc's tests and otherwise `sim`; the harnesses follow.
function(_gpulab_add_lab_tests folder device)
  cmake_path(GET folder FILENAME name)
  set(target lab-${name}-${device})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/tests/*.cpp)
  if(NOT sources)
    message(STATUS "${name} is left out. Has it a tests/ folder?")
  endif()
  if(NOT sources OR NOT TARGET ${ARGV2})
    return()
  endif()
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PRIVATE ${folder})
  target_link_libraries(${target} PRIVATE ${ARGN})
  gpulab_warnings(${target})
  if(device STREQUAL "gpu")
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
  else()
    # Hidden tests are compiled with the same.
    set(includes "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,\n-I>")
    set(definitions "-D$<JOIN:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,\n-D>")
    string(JOIN "\n" flags "${includes}" "${definitions}" ${GPULAB_ARITHMETIC})
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/labs/${name}.flags CONTENT "${flags}\n")
  endif()
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/labs/${name}.${device}
       CONTENT "$<JOIN:$<TARGET_OBJECTS:${target}>,\n>\n")
endfunction()

# Runs a lab's check_input.cpp on each of its sample inputs, and compares what it says.
function(_gpulab_add_input_tests course folder)
  cmake_path(GET folder FILENAME name)
  if(NOT BUILD_TESTING OR NOT EXISTS ${folder}/check_input.cpp)
    return()
  endif()
  set(target lab-${name}-check-input)
  add_executable(${target} ${folder}/check_input.cpp)
  target_link_libraries(${target} PRIVATE gpulab_common)
  gpulab_warnings(${target})
  set(samples ${course}/solutions/${name}/inputs)
  file(GLOB verdicts CONFIGURE_DEPENDS ${samples}/*.expected)
  foreach(verdict IN LISTS verdicts)
    cmake_path(GET verdict STEM LAST_ONLY input)
    add_test(NAME ${name}.input/${input} WORKING_DIRECTORY ${samples}
             COMMAND sh -c [[("$0" "$1" 2>&1; echo "exit $?") | diff "$1.expected" -]]
                     $<TARGET_FILE:${target}> ${input})
  endforeach()
endfunction()

# Test NAME shows that nvcc compiles the files that follow. Without nvcc, it is listed as skipped.
function(gpulab_add_nvcc_test name)
  if(NOT CUDAToolkit_NVCC_EXECUTABLE)
    gpulab_skipped_test(${name} nvcc)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/cmake/nvcc-together.sh
           ${CUDAToolkit_NVCC_EXECUTABLE} ${GPULAB_COMMON_INCLUDE_OPTIONS} ${ARGN})
endfunction()

# A lab's proof, with its name for a label. The libraries whose headers its tasks need follow.
function(_gpulab_add_lab_proof course folder)
  cmake_path(GET folder FILENAME name)
  set(solved ${course}/solutions/${name})
  if(NOT BUILD_TESTING OR NOT EXISTS ${solved})
    return()
  endif()
  add_test(NAME ${name}.simulator COMMAND gpulab prove ${name} --only simulator)
  set_tests_properties(${name}.simulator PROPERTIES
                       LABELS ${name} ENVIRONMENT GPULAB_COURSE_DIR=${course} TIMEOUT 1200)
  file(GLOB answers CONFIGURE_DEPENDS ${folder}/*.cu ${solved}/*.cu ${solved}/alternatives/*.cu)
  list(REMOVE_ITEM answers ${folder}/bench.cu)
  gpulab_toml_words(architectures ${folder}/lab.toml architecture)
  if(architectures AND CUDAToolkit_NVCC_EXECUTABLE)  # Each task is compiled for its own.
    add_test(NAME ${name}.nvcc COMMAND gpulab prove ${name} --only nvcc)
    set_tests_properties(${name}.nvcc PROPERTIES
                         LABELS ${name} ENVIRONMENT GPULAB_COURSE_DIR=${course} TIMEOUT 1200)
  elseif(answers)
    list(TRANSFORM ARGN REPLACE ".+" "-I$<TARGET_PROPERTY:\\0,INTERFACE_INCLUDE_DIRECTORIES>"
         OUTPUT_VARIABLE includes)
    gpulab_add_nvcc_test(${name}.nvcc -arch=sm_75 -I${folder} ${includes} ${answers})
    set_tests_properties(${name}.nvcc PROPERTIES LABELS ${name})
  endif()
endfunction()

# The tool builds a lab's bench.cpp, view.cpp and solutions. This target only tells editors and
# linters how, and .clangd adds what CUDA needs.
function(_gpulab_describe_lab_programs course folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/bench.cpp ${folder}/view.cpp
       ${course}/solutions/${name}/*.cu ${course}/solutions/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  if(sources)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
    add_library(lab-${name}-programs OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(lab-${name}-programs PRIVATE ${folder}
                               ${PROJECT_SOURCE_DIR}/autograder/editor)
    target_link_libraries(lab-${name}-programs PRIVATE ${ARGN})
  endif()
endfunction()

function(_gpulab_add_lab course folder)
  cmake_path(GET folder FILENAME name)
  gpulab_toml_words(runtimes ${folder}/lab.toml runtime)
  gpulab_toml_words(groups ${folder}/lab.toml packages)
  gpulab_toml_words(libraries ${folder}/lab.toml libraries)
  set(linked "")
  foreach(library IN LISTS libraries)
    if(library IN_LIST GPULAB_LINKED_LIBRARIES)
      list(APPEND groups ${library})
      list(APPEND linked gpulab_${library})
    endif()
  endforeach()
  if(NOT runtimes)
    set(runtimes cuda)
  endif()
  foreach(runtime IN LISTS runtimes)
    set(manifest ${PROJECT_SOURCE_DIR}/autograder/runtimes/${runtime}/runtime.toml)
    if(NOT EXISTS ${manifest})
      return()  # The tool explains it to whoever uses this lab.
    endif()
    gpulab_toml_words(more ${manifest} packages)
    list(APPEND groups ${more})
  endforeach()
  gpulab_missing_packages(missing ${groups})
  if(missing)
    gpulab_skipped_test(${name} "${missing}")
    return()
  endif()

  list(TRANSFORM runtimes PREPEND gpulab_harness_ OUTPUT_VARIABLE harnesses)
  _gpulab_add_lab_tests(${folder} sim ${harnesses} ${linked})
  _gpulab_describe_lab_programs(${course} ${folder} ${harnesses} ${linked})
  if("cuda" IN_LIST runtimes)
    _gpulab_add_lab_tests(${folder} gpu gpulab_harness_gpu ${linked})
  endif()
  _gpulab_add_lab_proof(${course} ${folder} ${linked})
  _gpulab_add_input_tests(${course} ${folder})
  # `gpulab test LAB` builds nothing in these folders. So a test that needs a program from one of
  # them must not have the lab's label.
  foreach(part solutions lectures/examples)
    if(BUILD_TESTING AND EXISTS ${course}/${part}/${name}/CMakeLists.txt)
      add_subdirectory(${course}/${part}/${name} ${PROJECT_BINARY_DIR}/own-tests/${part}/${name})
    endif()
  endforeach()
endfunction()

# Adds every lab under COURSE/labs.
function(gpulab_add_labs course)
  file(GLOB manifests CONFIGURE_DEPENDS ${course}/labs/*/lab.toml)
  foreach(manifest IN LISTS manifests)
    cmake_path(GET manifest PARENT_PATH folder)
    _gpulab_add_lab(${course} ${folder})
  endforeach()
endfunction()

# For lectures/examples/NAME/CMakeLists.txt. Each of the EXAMPLES verifies its own result, and must
# print the lines that the lecture says it does.
function(gpulab_add_printing_examples)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "EXAMPLES;LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(lectures ${PROJECT_SOURCE_DIR}/lectures)
  foreach(example IN LISTS arg_EXAMPLES)
    set(target lecture-${name}-${example})
    set(source examples/${name}/${example}.cpp)
    add_executable(${target} ${example}.cpp)
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    gpulab_warnings(${target})
    add_test(NAME lectures/${source} COMMAND ${lectures}/tests/check_printed.sh
             $<TARGET_FILE:${target}> ${lectures}/${name}.md ${source})
  endforeach()
endfunction()
