# Run by `cmake --install`. It writes the handout and the links; CMakeLists.txt sets its variables.
cmake_policy(VERSION 3.22)

foreach(product IN LISTS products)
  if(NOT EXISTS "${product}")
    message(FATAL_ERROR "Nothing was installed, because gpulab is not fully built. First run:\n"
                        "  cmake --build \"${build}\" --target installable")
  endif()
endforeach()

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
set(staged "$ENV{DESTDIR}${prefix}")
set(course "${staged}/share/gpulab")

# Runs a command in such a way that every user can read what it writes.
function(run_for_all)
  execute_process(COMMAND sh -c [[umask 022 && exec "$@"]] sh ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The course could not be installed; the reason is above.")
  endif()
endfunction()

# `release` removes what an earlier version had, and refuses a folder that holds anything else.
unset(ENV{GPULAB_COURSE_DIR})
string(REPLACE ";" "," labs "${labs}")
run_for_all("${handout_program}" release "${course}" --labs "${labs}")

file(REMOVE_RECURSE "${staged}/lib/gpulab/bin" "${staged}/lib/gpulab/objects")
list(TRANSFORM libraries PREPEND lib/gpulab/objects/)
foreach(folder bin lib/gpulab/bin ${libraries} share/doc/gpulab share/gpulab/.gpulab)
  run_for_all(mkdir -p "${staged}/${folder}")
endforeach()
file(INSTALL "${course}/handout.toml" DESTINATION "${prefix}/lib/gpulab")
file(CREATE_LINK ../../../lib/gpulab "${course}/.gpulab/prebuilt" SYMBOLIC)
file(CREATE_LINK ../share/gpulab/gpulab "${staged}/bin/gpulab" SYMBOLIC)

file(GLOB_RECURSE written RELATIVE "${staged}" "${course}/*")
list(TRANSFORM written PREPEND "${prefix}/")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${written} "${prefix}/bin/gpulab")
