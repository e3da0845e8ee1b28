// What the tests of the drawing tasks share: random values, and drawing and judging one frame.
#pragma once

#include <gpulab/harness.hpp>
#include <gpulab/harness/opengl.hpp>
#include <tuple>

#include "tests/ray_caster.hpp"

inline float between(float low, float high) { return harness::random_floats(1, low, high)[0]; }

inline Vec3 random_vector(float low, float high) {
  return {between(low, high), between(low, high), between(low, high)};
}

/// It looks down on a point near the origin, from any side.
inline Camera random_camera(const gl::Target& target, float distance) {
  const Vec3 near_origin = random_vector(-0.3f, 0.3f);
  const double bearing = between(0, 6.28f);
  const double rise = between(0.4f, 0.7f);
  return {.eye = near_origin + distance * rounded(heading(bearing, rise)),
          .target = near_origin,
          .field_of_view = between(0.6f, 0.75f),
          .aspect = static_cast<float>(target.width()) / static_cast<float>(target.height())};
}

/// As a frame stores it.
inline harness::Colour stored(Point colour) {
  return {std::min(colour.x, 1.0), std::min(colour.y, 1.0), std::min(colour.z, 1.0)};
}

/// Drivers round a corner's position to 1/256 of a pixel, and may round it to 1/16. An edge that
/// passes that near to a pixel's centre may fall on either side.
inline harness::Reference reference_of(const gl::Target& target, const Painting& painting) {
  return harness::Reference::sampled(
      target.width(), target.height(), 1.0 / 16, [&](double x, double y) {
        return stored(painting(x / target.width(), y / target.height()));
      });
}

/// One pixel in 500 may stray: a sliver of a triangle can pass between the points that are tried.
inline void expect_frame(const gl::Target& target, const harness::Reference& expected,
                         double tolerance, const std::vector<harness::Suspect>& suspects) {
  harness::expect_picture(
      target.read(), expected,
      {.tolerance = tolerance, .strays = expected.ideal.pixels.size() / 500, .suspects = suspects});
}

/// Calls a task's make_ function, which may upload each vertex of each triangle, twice over.
/// It gets copies of the arguments, which are emptied afterwards.
template <typename Make, typename... Arguments>
auto uploaded(std::size_t corners, const Make& make, const Arguments&... arguments) {
  static std::tuple<Arguments...> lent;
  lent = {arguments...};
  decltype(make(arguments...)) made;
  harness::opengl::allow_uploads(2 * corners * sizeof(Vertex) + 16384);
  harness::opengl::run_unmeasured([&] { made = std::apply(make, lent); });
  lent = {};
  harness::expect(made != nullptr, "the make_ function returns a null pointer");
  return made;
}

/// The same triangles, but half of the vertices have numbers that need more than 16 bits.
inline Mesh with_high_indices(Mesh mesh) {
  const std::uint32_t unused = 65'536 - static_cast<std::uint32_t>(mesh.vertices.size() / 2);
  mesh.vertices.insert(mesh.vertices.begin(), unused, Vertex{});
  for (std::uint32_t& index : mesh.indices) index += unused;
  return mesh;
}

/// Leaves garbage in the target and nothing else bound, as other code might. Then the task draws.
inline void draw_frame(const gl::Target& target, harness::Call draw, std::size_t copies = 0) {
  target.bind();
  const std::array<float, 4> magenta = {1, 0, 1, 1};
  const float nearest = 0;
  glClearBufferfv(GL_COLOR, 0, magenta.data());
  glClearBufferfv(GL_DEPTH, 0, &nearest);
  glDisable(GL_DEPTH_TEST);
  glUseProgram(0);
  glBindVertexArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  for (int unit = 15; unit >= 0; --unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, 0);
  }

  harness::opengl::allow_uploads(4096 + 256 * copies);
  harness::run(draw);
  using harness::opengl::count;
  harness::opengl::require_gpu_work(count("clears") + count("draw_calls") <= 1000,
                                    "one frame takes over 1,000 calls that draw or clear",
                                    "Leave it to the rasteriser to find each triangle's pixels.");
}

/// For tasks 1 to 3. If the frame builds a program, the next one must not.
inline void draw_built_frame(const gl::Target& target, harness::Call draw, std::size_t copies = 0) {
  draw_frame(target, draw, copies);
  if (harness::opengl::count("programs_built") == 0) return;
  draw_frame(target, draw, copies);
  harness::opengl::require_gpu_work(
      harness::opengl::count("programs_built") == 0, "every frame builds a program",
      "Compiling takes far longer than drawing. Keep the program as a member.");
}

/// For a frame with nothing to draw. Only rounding can change the background.
inline constexpr double background_tolerance = 1.5 / 255;

/// What any of tasks 1 to 3 may get wrong.
inline std::vector<harness::Suspect> usual_suspects(const gl::Target& target,
                                                    const Painting& painting,
                                                    const char* if_only_cleared) {
  const Painting cleared = [](double, double) { return precise(background); };
  const Painting uncleared = [painting](double across, double down) {
    const Point colour = painting(across, down);
    return length(colour - precise(background)) == 0 ? Point{1, 0, 1} : colour;
  };
  return {{if_only_cleared, [&target, cleared] { return reference_of(target, cleared); }},
          {"The magenta was there before. Clear the frame before you draw.",
           [&target, uncleared] { return reference_of(target, uncleared); }}};
}
