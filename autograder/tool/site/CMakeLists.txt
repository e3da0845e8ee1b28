# gpulab-site, which is behind `notes`. That command installs its packages, and builds it.

find_path(GPULAB_CMARK_INCLUDE cmark-gfm-core-extensions.h)
find_library(GPULAB_CMARK_LIBRARY cmark-gfm)
find_library(GPULAB_CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions)
if(NOT GPULAB_CMARK_INCLUDE OR NOT GPULAB_CMARK_LIBRARY OR NOT GPULAB_CMARK_EXTENSIONS_LIBRARY)
  gpulab_skipped_test(site "libcmark-gfm-dev libcmark-gfm-extensions-dev")
  return()
endif()

gpulab_add_helper_program(site gpulab_handout ${GPULAB_CMARK_EXTENSIONS_LIBRARY}
                          ${GPULAB_CMARK_LIBRARY})
target_include_directories(gpulab_site SYSTEM PUBLIC ${GPULAB_CMARK_INCLUDE})

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
