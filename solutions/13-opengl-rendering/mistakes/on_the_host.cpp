// The right picture, from a rasteriser on the host. OpenGL only copies it.
#include "rendering.hpp"

namespace {

class Painted : public Triangles {
 public:
  explicit Painted(const std::vector<Corner>& corners) : corners_(corners) {}

  void draw() override {
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    const auto [left, bottom, width, height] = viewport;
    std::vector<Vec3> pixels;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        pixels.push_back(colour_at((2 * x + 1.0f) / width - 1, (2 * y + 1.0f) / height - 1));
      }
    }
    const gl::Texture picture = gl::make_texture(width, height, GL_RGBA8, &pixels[0].x, 3);
    copy_.use();
    gl::draw_full_screen();
  }

 private:
  Vec3 colour_at(float x, float y) const {
    const auto area = [&](const Corner& p, const Corner& q) {
      return (p.x - x) * (q.y - y) - (p.y - y) * (q.x - x);
    };
    Vec3 colour = background;
    for (std::size_t i = 0; i < corners_.size(); i += 3) {
      const Corner* at = &corners_[i];
      Vec3 share = {area(at[1], at[2]), area(at[2], at[0]), area(at[0], at[1])};
      share = (1 / (share.x + share.y + share.z)) * share;
      if (share.x < 0 || share.y < 0 || share.z < 0) continue;
      colour = share.x * at[0].colour + share.y * at[1].colour + share.z * at[2].colour;
    }
    return colour;
  }

  std::vector<Corner> corners_;
  gl::Program copy_{gl::full_screen_shader(), gl::fragment_shader(R"(#version 430 core
    uniform sampler2D picture;
    in vec2 uv;
    out vec4 pixel;
    void main() { pixel = texture(picture, uv); })")};
};

}  // namespace

std::unique_ptr<Triangles> make_triangles(const std::vector<Corner>& corners) {
  return std::make_unique<Painted>(corners);
}
