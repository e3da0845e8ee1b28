# Builds each lab's tests. The tool links them to a student's code when it checks a task.

# Target lab-NAME-DEVICE compiles the tests, and labs/NAME.DEVICE in the build folder lists the
# objects for the tool. DEVICE is `gpu` for nvcc's tests and otherwise `sim`; the harnesses follow.
function(_gpulab_add_lab_tests folder device)
  cmake_path(GET folder FILENAME name)
  set(target lab-${name}-${device})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/tests/*.cpp)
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
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/labs/${name}.flags
         CONTENT "${includes}\n${definitions}\n")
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

# `gpulab prove`, as a test for each of the parts that follow, with the lab's name for a label.
# Without nvcc, ctest lists that part as skipped.
function(_gpulab_add_lab_proof course folder)
  cmake_path(GET folder FILENAME name)
  if(NOT BUILD_TESTING OR NOT EXISTS ${course}/solutions/${name})
    return()
  endif()
  foreach(part IN LISTS ARGN)
    add_test(NAME ${name}.${part} COMMAND gpulab prove ${name} --only ${part})
    set_tests_properties(${name}.${part} PROPERTIES
                         LABELS ${name} ENVIRONMENT GPULAB_COURSE_DIR=${course} TIMEOUT 1200
                         SKIP_REGULAR_EXPRESSION "nvcc was not found")
  endforeach()
endfunction()

function(_gpulab_add_lab course folder)
  cmake_path(GET folder FILENAME name)
  gpulab_toml_words(runtimes ${folder}/lab.toml runtime)
  gpulab_toml_words(groups ${folder}/lab.toml packages)
  list(REMOVE_ITEM runtimes cuda)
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
    file(REMOVE ${PROJECT_BINARY_DIR}/labs/${name}.sim)
    gpulab_skipped_test(${name} "${missing}")
    return()
  endif()

  if(runtimes)
    list(TRANSFORM runtimes PREPEND gpulab_harness_)
    _gpulab_add_lab_tests(${folder} sim ${runtimes})
    _gpulab_add_lab_proof(${course} ${folder} simulator)
  else()
    _gpulab_add_lab_tests(${folder} sim gpulab_harness_sim)
    _gpulab_add_lab_tests(${folder} gpu gpulab_harness_gpu)
    _gpulab_add_lab_proof(${course} ${folder} simulator nvcc)
  endif()
  _gpulab_add_input_tests(${course} ${folder})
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
