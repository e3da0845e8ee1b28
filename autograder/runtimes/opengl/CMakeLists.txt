gpulab_add_runtime(HOST_ARRAYS LIBRARIES gpulab_opengl gpulab_image
  SOURCES src/barriers.cpp src/counting.cpp src/feedback_loop.cpp src/on_opengl.cpp
          src/shaders.cpp src/variables.cpp src/watched_text.cpp)
gpulab_quick_options(HEADERS functional sstream epoxy/gl.h FLAGS -g1 -D_GLIBCXX_ASSERTIONS)

add_executable(opengl-find-gpu find_gpu.cpp)
target_link_libraries(opengl-find-gpu PRIVATE gpulab_opengl)
set_target_properties(opengl-find-gpu PROPERTIES OUTPUT_NAME find-gpu)
gpulab_warnings(opengl-find-gpu)
gpulab_runtime_tools(opengl-find-gpu)

# A list of EGL's drivers that has only Mesa's in it.
file(CONFIGURE OUTPUT ${tools}/mesa.json CONTENT
     [[{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}}]])

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
