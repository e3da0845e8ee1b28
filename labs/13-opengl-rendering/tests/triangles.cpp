#include "tests/frames.hpp"

namespace {

std::vector<Corner> random_triangles(int count, float size) {
  std::vector<Corner> corners;
  for (int triangle = 0; triangle < count; ++triangle) {
    const Vec3 middle = random_vector(-1, 1);
    for (int i = 0; i < 3; ++i) {
      const Vec3 at = middle + random_vector(-size, size);
      corners.push_back({at.x, at.y, random_vector(0, 1)});
    }
  }
  return corners;
}

std::unique_ptr<Triangles> make(const std::vector<Corner>& corners) {
  return uploaded(
      corners.size(), [](const auto& lent) { return make_triangles(lent); }, corners);
}

void check_frame(Triangles& triangles, const std::vector<Corner>& corners, int width, int height) {
  const gl::Target target(width, height, GL_RGBA8, gl::Depth::yes);
  draw_built_frame(target, [&] { triangles.draw(); });
  const Painting painting = flat_painting(corners);
  std::vector<harness::Suspect> suspects = usual_suspects(
      target, painting,
      "There is only the background. Is the buffer's size in bytes, is the position's attribute "
      "enabled, is the program in use, is gl_Position's w 1, and is the depth test off?");
  std::vector<Corner> black = corners;
  for (Corner& corner : black) corner.colour = {};
  suspects.push_back(
      {"The shapes are right, but black. Is the colour's attribute enabled, and does "
       "the vertex shader hand it on?",
       [&] { return reference_of(target, flat_painting(black)); }});
  const std::vector<Corner> reversed(corners.rbegin(), corners.rend());
  suspects.push_back({"An earlier triangle covers a later one. Leave the depth test off.",
                      [&] { return reference_of(target, flat_painting(reversed)); }});
  const double tolerance = corners.empty() ? background_tolerance : 2.5 / 255;
  expect_frame(target, reference_of(target, painting), tolerance, suspects);
}

}  // namespace

TEST_CASE("draws a first triangle") {
  const std::vector<Corner> corners = {{between(-0.9f, -0.6f), between(-0.9f, -0.6f), {1, 0, 0}},
                                       {between(0.6f, 0.9f), between(-0.6f, -0.3f), {0, 1, 0}},
                                       {between(-0.3f, 0.3f), between(0.6f, 0.9f), {0, 0, 1}}};
  check_frame(*make(corners), corners, 64, 48);
}

TEST_CASE("draws no triangles, and two sets of them in turn") {
  check_frame(*make({}), {}, 7, 5);
  const std::vector<Corner> few = random_triangles(7, 0.9f);
  const std::vector<Corner> more = random_triangles(31, 0.6f);
  // The smaller set is made last, so that a task with one count for both draws too few triangles.
  const auto first = make(more);
  const auto second = make(few);
  check_frame(*second, few, 53, 71);
  check_frame(*first, more, 80, 45);
  check_frame(*second, few, 64, 64);
}

TEST_CASE("draws more than 65,536 corners") {
  const std::vector<Corner> last = random_triangles(7, 0.9f);
  check_frame(*make(last), last, 48, 40);
  // A task with a call for each triangle should lose only the budget's points. The rest of this
  // test would take it past the limit of 1,000 calls, so it stops here.
  if (harness::opengl::count("draw_calls") > 2) return;
  std::vector<Corner> corners(65'535);  // triangles with no area
  corners.insert(corners.end(), last.begin(), last.end());
  check_frame(*make(corners), last, 48, 40);
}

TEST_CASE("draws 300 triangles") {
  harness::measure("300 triangles", 300);
  const std::vector<Corner> corners = random_triangles(300, 0.25f);
  check_frame(*make(corners), corners, 96, 72);
}
