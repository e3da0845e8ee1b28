# All that gpulab needs, without root. docs/installing.md says which labs it covers.
name: gpulab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The tool and the CUDA labs. The notebook takes the lines before gdb.
  - gxx=15
  - conda-gcc-specs  # Makes g++ look in the environment for headers and libraries.
  - binutils
  - cmake>=3.25
  - ninja
  - cccl
  - cli11
  - doctest
  - fmt<13
  - libboost-devel
  - nlohmann_json
  - tomlplusplus
  - uchardet
  - gdb
  # Image filters.
  - libopencv=4.*=headless*
  # OpenMP.
  - clangxx
  - compiler-rt
  - elfutils
  - llvm-openmp
  # OpenGL.
  - epoxy
  - glfw
  - libegl-devel
  - libopengl
  - mesalib
