// Task 5: shrink a picture of scores to a few peaks, and read back only those. vision.hpp has the
// contract.
#include "vision.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: a shader that marks the peaks, and one that makes a smaller picture of the best ones.
// A texel holds (score, x, y), so that a peak's place travels with it. A score of 0 means none.
constexpr const char* mark_shader = R"(#version 430 core
  layout(binding = 0) uniform sampler2D scores;
  out vec4 peak;

  void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(scores, 0) - 1;
    float highest = 0;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        highest = max(highest, texelFetch(scores, clamp(here + ivec2(x, y), ivec2(0), last), 0).r);
      }
    }
    peak = vec4(texelFetch(scores, here, 0).r == highest ? highest : 0, here, 0);
  })";

constexpr const char* halve_shader = R"(#version 430 core
  layout(binding = 0) uniform sampler2D peaks;
  out vec4 best;

  void main() {
    ivec2 first = 2 * ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(peaks, 0) - 1;
    best = vec4(0);
    for (int i = 0; i < 4; ++i) {
      vec4 peak = texelFetch(peaks, min(first + ivec2(i % 2, i / 2), last), 0);
      if (peak[0] > best[0]) best = peak;
    }
  })";

void run_pass(const gl::Program& program, const gl::Target& from, const gl::Target& to) {
  to.bind();
  program.use();
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, from.texture());
  gl::draw_full_screen();
}
// END SOLUTION

class MyPeaks : public Peaks {
 public:
  std::vector<Peak> find(const gl::Target& scores, int block) override {
    // BEGIN SOLUTION
    //| // TODO: shrink until each block is one texel. Then read those, with read_floats().
    //| gpulab::not_started();
    std::size_t level = 0;
    run_pass(mark_, scores, level_of_size(0, scores.width(), scores.height()));
    for (int side = 1; side < block; side *= 2, ++level) {
      // Rounding up gives an odd last row or column a place too.
      const gl::Target& half = level_of_size(level + 1, (levels_[level].width() + 1) / 2,
                                             (levels_[level].height() + 1) / 2);
      run_pass(halve_, levels_[level], half);
    }

    const std::vector<float> texels = levels_[level].read_floats(4);
    std::vector<Peak> peaks;
    for (std::size_t i = 0; i < texels.size(); i += 4) {
      if (texels[i] > 0) peaks.push_back({int(texels[i + 1]), int(texels[i + 2]), texels[i]});
    }
    return peaks;
    // END SOLUTION
  }

 private:
  // BEGIN SOLUTION
  //| // TODO: your programs.
  /// Making targets costs more than a pass on a GPU, so they are kept for the next call.
  const gl::Target& level_of_size(std::size_t level, int width, int height) {
    if (level == levels_.size()) levels_.emplace_back(width, height, GL_RGBA32F);
    if (levels_[level].width() != width || levels_[level].height() != height) {
      levels_[level] = gl::Target(width, height, GL_RGBA32F);
    }
    return levels_[level];
  }

  gl::Program mark_{gl::full_screen_shader(), gl::fragment_shader(mark_shader)};
  gl::Program halve_{gl::full_screen_shader(), gl::fragment_shader(halve_shader)};
  std::vector<gl::Target> levels_;
  // END SOLUTION
};

}  // namespace

std::unique_ptr<Peaks> make_peaks() { return std::make_unique<MyPeaks>(); }
