// Lining kernels up with their file, reading vendors' logs, and choosing a device.
#include <doctest/doctest.h>

#include "gpulab/opencl_device.hpp"
#include "kernel_text.hpp"

using namespace harness::opencl;

TEST_CASE("each raw string in a kernel gets its line, and what lies between does not") {
  const std::string file = "// R\"\nauto a = R\"x(one()\"\n)x\";\r\nauto b = R\"(\r\ntwo\r\n)\";";
  CHECK(line_up("one()\"\nmade up\n\ntwo\n", file, "t.cpp") ==
        "#line 2 \"t.cpp\"\none()\"\n#line 2 \"kernel\"\nmade up\n#line 4 \"t.cpp\"\n\ntwo\n");
}

TEST_CASE("a directive never splits a line or a macro") {
  CHECK(line_up("#define A a\\\nb\nc\n", "R\"(a\\\nb\nc\n)\"", "t.cpp") ==
        "#define A a\\\nb\n#line 3 \"t.cpp\"\nc\n");
  CHECK(line_up("x y z", "R\"(y)\" R\"()\" R\"(unclosed", "t.cpp") == "x y z");
}

TEST_CASE("the logs of NVIDIA, PoCL and plain Clang name the same line") {
  const std::string source = "#line 20 \"t.cpp\"\n\nx;\n";
  for (const char* log : {"<kernel>:3:5: error: no x\n  x;\n  ^\n",
                          "warning: t.cpp:2:1: odd\nerror: t.cpp:21:5: no x\n",
                          "t.cpp:21:5: error: no x\nopencl-c.h:2:1: note: see\n"}) {
    const std::vector<Diagnostic> errors = read_log(obey_directives(log, source), "error", "t.cpp");
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].line == 21);
    CHECK(errors[0].message == "no x");
  }
}

TEST_CASE("a device is chosen by its number, its name or its kind") {
  using gpulab::opencl::Device;
  const Device cpu{nullptr, nullptr, "PoCL", "pthread", CL_DEVICE_TYPE_CPU};
  const Device gpu{nullptr, nullptr, "NVIDIA CUDA", "GeForce RTX 4090", CL_DEVICE_TYPE_GPU};
  const auto chosen = [&](const char* wish) {
    return gpulab::opencl::choose_device({cpu, gpu}, wish).name;
  };
  for (const char* wish : {"", "1", "4090", "nvidia", "GPU"}) CHECK(chosen(wish) == gpu.name);
  for (const char* wish : {"0", "cpu", "PTHREAD"}) CHECK(chosen(wish) == cpu.name);
  CHECK(gpulab::opencl::choose_device({cpu}, "").name == cpu.name);
  CHECK_THROWS_WITH(chosen("2"),
                    "no OpenCL device matches `2`. Give one of these numbers, or part of a name:\n"
                    "  0  pthread (CPU; PoCL)\n  1  GeForce RTX 4090 (GPU; NVIDIA CUDA)");
  CHECK_THROWS(gpulab::opencl::choose_device({}, ""));
}
