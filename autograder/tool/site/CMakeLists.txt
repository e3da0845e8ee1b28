# gpulab-site, which is behind `notes`. That command installs its packages, and builds it.
option(GPULAB_REQUIRE_SITE "Fail if the Markdown parser behind `notes` is missing" OFF)

find_path(GPULAB_CMARK_INCLUDE cmark-gfm-core-extensions.h)
find_library(GPULAB_CMARK_LIBRARY cmark-gfm)
find_library(GPULAB_CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions)
if(NOT GPULAB_CMARK_INCLUDE OR NOT GPULAB_CMARK_LIBRARY OR NOT GPULAB_CMARK_EXTENSIONS_LIBRARY)
  file(REMOVE ${PROJECT_BINARY_DIR}/site-configured)
  set(missing "libcmark-gfm-dev libcmark-gfm-extensions-dev")
  if(GPULAB_REQUIRE_SITE)
    unset(GPULAB_REQUIRE_SITE CACHE)  # or no other command could be built either
    message(FATAL_ERROR "`notes` needs ${missing}")
  endif()
  gpulab_skipped_test(site "${missing}")
  return()
endif()
file(TOUCH ${PROJECT_BINARY_DIR}/site-configured)

gpulab_add_helper_program(site gpulab_handout ${GPULAB_CMARK_EXTENSIONS_LIBRARY}
                          ${GPULAB_CMARK_LIBRARY})
target_include_directories(gpulab_site SYSTEM PUBLIC ${GPULAB_CMARK_INCLUDE})

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
