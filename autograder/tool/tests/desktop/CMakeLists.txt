# gpulab_desktop drives windows in the project's own tests. It exists once its packages do.
gpulab_missing_packages(missing window window-tests)
if(missing)
  gpulab_skipped_test(desktop "${missing}")
  return()
endif()

find_path(X11_INCLUDE_DIR X11/Xlib.h REQUIRED)
find_library(X11_LIBRARY X11 REQUIRED)
add_library(gpulab_desktop STATIC background.cpp desktop.cpp)
target_include_directories(gpulab_desktop PUBLIC ..)
target_include_directories(gpulab_desktop SYSTEM PRIVATE ${X11_INCLUDE_DIR})
target_link_libraries(gpulab_desktop PUBLIC gpulab_common gpulab_tool PRIVATE ${X11_LIBRARY})
gpulab_warnings(gpulab_desktop)
