# Only the class grader adds this folder, and finds libseccomp for it.
add_executable(gpulab-sandbox-init init/main.cpp init/confinement.cpp ../base/process.cpp
               ../base/waiting_clock.cpp)
target_include_directories(gpulab-sandbox-init PRIVATE ..)
target_link_libraries(gpulab-sandbox-init PRIVATE classroom::seccomp Threads::Threads
                      $<IF:$<TARGET_EXISTS:fmt::fmt-header-only>,fmt::fmt-header-only,fmt::fmt>)
# It starts once for every test of every student, and loading the C++ library was most of that.
target_link_options(gpulab-sandbox-init PRIVATE -static-libstdc++ -static-libgcc)
target_compile_options(gpulab-sandbox-init PRIVATE -O1)
gpulab_warnings(gpulab-sandbox-init)
set_target_properties(gpulab-sandbox-init PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
