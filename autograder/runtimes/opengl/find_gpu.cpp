// Prints the name of the GPU that tests would use. If there is none it says why, and exits with 1.
#include <cstdio>

#include "gpulab/opengl_context.hpp"

int main() {
  try {
    const std::string name = gpulab::gl::Context(gpulab::gl::Renderer::gpu).name();
    std::puts(name.c_str());
    return 0;
  } catch (const gpulab::gl::NoContext& error) {
    std::puts(error.what());
    return 1;
  }
}
