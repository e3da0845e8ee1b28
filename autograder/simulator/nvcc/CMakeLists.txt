# A folder laid out like the CUDA toolkit, for the builds of other projects.
set(toolkit ${generated}/toolkit)

add_executable(gpulab-nvcc main.cpp architectures.cpp command_line.cpp host_compiler.cpp)
target_include_directories(gpulab-nvcc PRIVATE ..)
target_link_libraries(gpulab-nvcc PRIVATE fmt::fmt)
target_compile_definitions(gpulab-nvcc PRIVATE GPULAB_SIM_TOOLKIT="${toolkit}"
  GPULAB_SIM_CXX="${CMAKE_CXX_COMPILER}" GPULAB_SIMCC="$<TARGET_FILE:gpulab-simcc>")
target_compile_options(gpulab-nvcc PRIVATE -O0)
set_target_properties(gpulab-nvcc PROPERTIES UNITY_BUILD ${GPULAB_UNITY} OUTPUT_NAME nvcc
                      RUNTIME_OUTPUT_DIRECTORY ${toolkit}/bin)
add_dependencies(gpulab-nvcc gpulab-simcc)
gpulab_warnings(gpulab-nvcc)
file(MAKE_DIRECTORY ${toolkit}/bin ${toolkit}/nvvm/libdevice)
foreach(name __nvcc_device_query g++ c++)
  file(CREATE_LINK nvcc ${toolkit}/bin/${name} SYMBOLIC)
endforeach()

# Builds expect all headers in one folder. Of two with the same name, the later is kept.
file(REMOVE_RECURSE ${toolkit}/include)
foreach(folder ${generated}/unsupported_headers ${generated}/alias_headers
        ${CMAKE_CURRENT_SOURCE_DIR}/../include)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  foreach(header IN LISTS headers)
    get_filename_component(subfolder ${toolkit}/include/${header} DIRECTORY)
    file(MAKE_DIRECTORY ${subfolder})
    file(CREATE_LINK ${folder}/${header} ${toolkit}/include/${header} SYMBOLIC)
  endforeach()
endforeach()

# Each library is a linker script that names the runtime. Those that are not modelled are here too,
# so that a build gets as far as the source, where the feature is named.
set(libraries cudadevrt.a culibos.a)
foreach(name cudart cublas cublasLt cusparse curand nvToolsExt cuda cufft cusolver nvrtc)
  list(APPEND libraries ${name}.so ${name}_static.a)
endforeach()
foreach(library IN LISTS libraries)
  file(GENERATE OUTPUT ${toolkit}/lib64/lib${library}
       CONTENT "INPUT(\"$<TARGET_FILE:gpulab_sim>\" -lstdc++ -lm)\n")
endforeach()
if(NOT EXISTS ${toolkit}/lib)
  file(CREATE_LINK lib64 ${toolkit}/lib SYMBOLIC)
endif()
