# `cmake --install` and CPack. No installed file depends on the prefix, so the tree can be moved.
#
#   share/gpulab/   a handout: the course without its solutions
#   lib/gpulab/     programs and object files built from it, which only save time
#   bin/gpulab      a link to the handout's launcher

set(GPULAB_INSTALL_LABS all CACHE STRING "The labs to install, as for `gpulab release --labs`. `all` leaves out your own")

# gpulab-site is left out, or the .deb would need its Markdown parser.
set(programs gpulab gpulab-handout gpulab-bench)
add_custom_target(installable ALL)
add_dependencies(installable ${programs} ${GPULAB_PREBUILT_TARGETS})

set(products "")
foreach(program IN LISTS programs)
  list(APPEND products $<TARGET_FILE:${program}>)
endforeach()
foreach(library IN LISTS GPULAB_PREBUILT_TARGETS)
  list(APPEND products $<TARGET_OBJECTS:${library}>)
endforeach()
install(CODE "set(products [[${products}]])
              set(libraries [[${GPULAB_PREBUILT_TARGETS}]])
              set(build [[${PROJECT_BINARY_DIR}]])
              set(handout_program [[$<TARGET_FILE:gpulab-handout>]])
              set(labs [[${GPULAB_INSTALL_LABS}]])")
install(SCRIPT InstallCourse.cmake)

set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} DESTINATION lib/gpulab/bin)
foreach(library IN LISTS GPULAB_PREBUILT_TARGETS)
  install(FILES $<TARGET_OBJECTS:${library}> DESTINATION lib/gpulab/objects/${library})
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/toolchain.txt "${GPULAB_TOOLCHAIN}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/toolchain.txt DESTINATION lib/gpulab)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/gpulab RENAME copyright)

# The names of the packages in these groups of cmake/packages/, with commas between them.
function(_gpulab_package_names result)
  set(names "")
  foreach(group IN LISTS ARGN)
    set(table ${PROJECT_SOURCE_DIR}/cmake/packages/${group}.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(STRINGS ${table} lines REGEX "^[a-z]")
    list(TRANSFORM lines REPLACE " .*" "")
    list(APPEND names ${lines})
  endforeach()
  list(TRANSFORM names REPLACE "^g\\+\\+$" "g++ (>= 4:12)")
  list(TRANSFORM names REPLACE "^cmake$" "cmake (>= 3.25)")
  list(REMOVE_DUPLICATES names)
  list(JOIN names ", " names)
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Students compile, so the compiler and the headers are needed at run time. The -dev packages bring
# the shared libraries of whichever release this is: naming those would tie the .deb to one.
_gpulab_package_names(base base)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6, ${base}")
# What only some labs need is installed when they are first used.
file(GLOB groups RELATIVE ${PROJECT_SOURCE_DIR}/cmake/packages ${PROJECT_SOURCE_DIR}/cmake/packages/*.txt)
list(TRANSFORM groups REPLACE "\\.txt$" "")
list(FILTER groups EXCLUDE REGEX "^(base|grade)$|lint|tests")
_gpulab_package_names(CPACK_DEBIAN_PACKAGE_SUGGESTS ${groups})

set(CPACK_GENERATOR TGZ)
find_program(GPULAB_DPKG dpkg)
if(GPULAB_DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME gpulab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The gpulab authors" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "course in GPU programming that needs no GPU")
set(CPACK_PACKAGE_DESCRIPTION "Labs and lectures on CUDA, OpenCL, OpenMP and OpenGL, with an autograder and a
CUDA simulator that finds races and bad addresses. Start with: gpulab init DIR")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
include(CPack)
# CPack's source package would hold the solutions and the build folder. `release` writes the sources.
file(REMOVE ${PROJECT_BINARY_DIR}/CPackSourceConfig.cmake)

if(NOT GPULAB_DPKG)
  gpulab_skipped_test(packaging dpkg)
elseif(BUILD_TESTING)
  add_test(NAME packaging COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/packages_test.sh
           ${PROJECT_BINARY_DIR} ${PROJECT_VERSION})
endif()
