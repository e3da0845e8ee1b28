set(hot_sources src/counters.cpp src/idle_threads.cpp src/virtual_clock.cpp)
gpulab_add_runtime(HOST_ARRAYS SOURCES ${hot_sources} src/crashes.cpp src/device.cpp src/heap.cpp
                   src/races.cpp src/source_lines.cpp src/start_up.cpp src/variable_name.cpp)
# ThreadSanitizer must not see these run. Optimised, they call no template that the linker could
# take from the task's instrumented object, and they hand over to the sanitizer by a jump, which
# leaves the task as its caller.
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2)

# Archer tells ThreadSanitizer what OpenMP's constructs order. It lies beside clang's OpenMP
# library, where Ubuntu's loader does not look. conda-forge adds .bak to its name.
execute_process(COMMAND clang++ -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(SET archer NORMALIZE "${resources}/../../libarcher.so")
file(REMOVE ${tools}/libarcher.so)
foreach(file IN ITEMS ${archer}.bak ${archer})
  if(EXISTS ${file})
    file(CREATE_LINK ${file} ${tools}/libarcher.so SYMBOLIC)
  endif()
endforeach()

# Most builds of clangd come without omp.h.
file(CONFIGURE OUTPUT for_editors/omp.h CONTENT "#include \"${resources}/include/omp.h\"\n")

# The linker sends the task's calls of these to the __wrap_ functions of the harness.
set(wrapped __kmpc_critical __kmpc_critical_with_hint __kmpc_ordered omp_set_lock omp_set_nest_lock
    omp_test_lock omp_test_nest_lock pthread_mutex_lock omp_get_num_procs __kmpc_taskloop
    __kmpc_omp_task_alloc _ZNSt6thread20hardware_concurrencyEv malloc _Znwm _Znam)
foreach(bytes 1 2 4 8 16)
  list(APPEND wrapped __tsan_read${bytes} __tsan_write${bytes})
endforeach()
foreach(bits 8 16 32 64)
  foreach(operation store exchange fetch_add fetch_sub fetch_and fetch_or fetch_xor
                    compare_exchange_val)
    list(APPEND wrapped __tsan_atomic${bits}_${operation})
  endforeach()
endforeach()
list(JOIN wrapped "\n--wrap=" wrapped)
file(CONFIGURE OUTPUT ${tools}/wrapped.txt CONTENT "--wrap=${wrapped}\n")

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
