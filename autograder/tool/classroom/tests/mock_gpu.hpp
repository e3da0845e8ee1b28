// A class of one student, and a stand-in for the driver, which shows the GPUs that MOCK_GPU names.
#pragma once

#include "classroom.hpp"

namespace gpulab::classroom {

struct MockGpuClassroom : Classroom {
  MockGpuClassroom() {
    write("class/ann/negate.cu", solved("negate"));
    const std::string manifest = read("labs/90-fixture/lab.toml");  // One task is enough for nvcc.
    write("labs/90-fixture/lab.toml", manifest.substr(0, manifest.find("[[task]]")) +
                                          "[[task]]\nname = 'negate'\ntitle = 'A'\npoints = 100\n");
    write("driver/libcuda.so.1", tool::read_file(MOCK_DRIVER_FOLDER "/libcuda.so.1"));
    environment["LD_LIBRARY_PATH"] = path("driver");
  }

  /// What `grade --device gpu` says. It must stop and give no grades.
  std::string refusal_on_gpu() {
    const tool::Outcome outcome = grade({"--device", "gpu"});
    CHECK(outcome.code == 2);
    CHECK_FALSE(std::filesystem::exists(path("out/grades.csv")));
    return outcome.output;
  }
};

}  // namespace gpulab::classroom
