add_subdirectory(simulator)
add_subdirectory(harness)
add_subdirectory(runtimes)
add_subdirectory(tool)
