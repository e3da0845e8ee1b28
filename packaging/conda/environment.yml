# What gpulab needs, without root. docs/installing.md says which labs it covers.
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
  - make
  # Pictures and image filters.
  - libjpeg-turbo
  - libpng
  - libopencv=4.*=headless*
  # OpenMP.
  - clangxx=19  # PoCL has clang 19 inside, which fails on the settings of later ones.
  - compiler-rt
  - elfutils
  - llvm-openmp
  # OpenCL. PoCL is added afterwards without its dependencies, which are the last three here. Its
  # other one serves only SPIR-V, and cannot be installed beside Mesa.
  - clhpp
  - ocl-icd
  - opencl-headers
  - libclang-cpp19.1
  - libhwloc=2.12.2
  - libllvm19
  # OpenGL.
  - epoxy
  - glfw
  - libegl-devel
  - libopengl
  - mesalib>=26  # 25.0 has no EGL.
  # Verilog.
  - verilator
  - yosys
  # `grade`.
  - bubblewrap
  - libabseil
  - libarchive
  - libseccomp
  - libutf8proc
  - tzdata
  - yaml-cpp
  # `notes`.
  - cmark-gfm
  - katex
  - mkdocs-material
