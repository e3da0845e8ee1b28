// Task 2: rounds of blur by ping-pong, and then Sobel's gradient. vision.hpp has the contract.
#include "vision.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: a fragment shader for one round of blur, and one for the gradient, as in grey.cpp.
constexpr const char* blur_shader = R"(#version 430 core
  layout(binding = 0) uniform sampler2D source;
  in vec2 uv;
  out float blurred;

  void main() {
    vec2 texel = 1.0 / textureSize(source, 0);
    float sum = 0;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        sum += (2 - abs(x)) * (2 - abs(y)) * texture(source, uv + vec2(x, y) * texel).r;
      }
    }
    blurred = sum / 16;
  })";

constexpr const char* sobel_shader = R"(#version 430 core
  layout(binding = 0) uniform sampler2D source;
  out vec2 gradient;

  void main() {
    ivec2 last = textureSize(source, 0) - 1;
    vec2 sum = vec2(0);
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        ivec2 neighbour = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), last);
        sum += vec2(x * (2 - abs(y)), y * (2 - abs(x))) * texelFetch(source, neighbour, 0).r;
      }
    }
    gradient = sum / 8;
  })";

void run_pass(const gl::Program& program, GLuint from, const gl::Target& to) {
  to.bind();
  program.use();
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, from);
  gl::draw_full_screen();
}
// END SOLUTION

class MyGradient : public Gradient {
 public:
  void draw(const gl::Target& grey, int rounds, const gl::Target& gradient) override {
    // BEGIN SOLUTION
    //| // TODO: run the passes. None may read the texture that it draws into.
    //| gpulab::not_started();
    // Making targets costs more than a pass on a GPU, so they are kept for the next call.
    if (next_.width() != grey.width() || next_.height() != grey.height()) {
      next_ = gl::Target(grey.width(), grey.height(), GL_R32F);
      spare_ = gl::Target(grey.width(), grey.height(), GL_R32F);
    }
    GLuint latest = grey.texture();
    for (int round = 0; round < rounds; ++round) {
      run_pass(blur_, latest, next_);
      latest = next_.texture();
      std::swap(next_, spare_);
    }
    run_pass(sobel_, latest, gradient);
    // END SOLUTION
  }

 private:
  // BEGIN SOLUTION
  //| // TODO: your programs.
  gl::Program blur_{gl::full_screen_shader(), gl::fragment_shader(blur_shader)};
  gl::Program sobel_{gl::full_screen_shader(), gl::fragment_shader(sobel_shader)};
  gl::Target next_{1, 1, GL_R32F};
  gl::Target spare_{1, 1, GL_R32F};
  // END SOLUTION
};

}  // namespace

std::unique_ptr<Gradient> make_gradient() { return std::make_unique<MyGradient>(); }
