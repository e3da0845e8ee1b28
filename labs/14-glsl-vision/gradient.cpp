// Task 2: rounds of blur by ping-pong, and then Sobel's gradient. vision.hpp has the contract.
#include "vision.hpp"

namespace {

// TODO: a fragment shader for one round of blur, and one for the gradient, as in grey.cpp.

class MyGradient : public Gradient {
 public:
  void draw(const gl::Target& grey, int rounds, const gl::Target& gradient) override {
    // TODO: run the passes. None may read the texture that it draws into.
    gpulab::not_started();
  }

 private:
  // TODO: your programs.
};

}  // namespace

std::unique_ptr<Gradient> make_gradient() { return std::make_unique<MyGradient>(); }
