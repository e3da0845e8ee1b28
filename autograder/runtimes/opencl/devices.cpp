// opencl-devices list | gpu | chosen
//
// Prints every device, the GPU that tests would use, or the device that `bench` and `view` would.
// If there is none it says why, and exits with 1.
#include <cstdio>
#include <string>

#include "src/pass_device.hpp"

namespace {

void list() {
  const auto devices = gpulab::opencl::all_devices();
  const auto chosen = gpulab::opencl::choose_device();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    std::printf("%zu  %s%s\n", i, describe(devices[i]).c_str(),
                devices[i].id == chosen.id ? ", the default" : "");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string question = argc == 2 ? argv[1] : "";
  try {
    if (question == "list") {
      list();
    } else if (question == "gpu" || question == "chosen") {
      std::puts(harness::opencl::device_for(question).name.c_str());
    } else {
      std::fputs("usage: opencl-devices list | gpu | chosen\n", stderr);
      return 2;
    }
    return 0;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
