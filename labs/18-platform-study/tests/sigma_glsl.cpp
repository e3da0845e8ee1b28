#include "sigma_glsl.hpp"

#include <cmath>
#include <gpulab/harness/opengl.hpp>
#include <optional>

#include "pictures.hpp"

namespace gl = gpulab::gl;

static gl::Target upload_bytes(const Problem& problem, const Bytes& pixels) {
  gl::Target target(problem.width, problem.height, GL_R8);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, problem.width, problem.height, GL_RED, GL_UNSIGNED_BYTE,
                  pixels.data());
  return target;
}

/// Each k / 255 is moved two floats towards `limit`, though not out of the range from 0 to 1.
static gl::Target upload_inexactly(const Problem& problem, float limit) {
  std::vector<float> values;
  for (const int byte : problem.pixels) {
    const float moved = std::nextafter(std::nextafter(byte / 255.0f, limit), limit);
    values.push_back(byte == 0 ? 0 : moved);
  }
  gl::Target target(problem.width, problem.height, GL_R32F);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, problem.width, problem.height, GL_RED, GL_FLOAT,
                  values.data());
  return target;
}

static harness::Picture picture_of(const Problem& problem, const Bytes& pixels) {
  return {problem.width, problem.height, std::vector<float>(pixels.begin(), pixels.end()), 1,
          harness::Rows::from_bottom};
}

static void check(const std::vector<Problem>& problems, std::optional<float> inexact_towards = {}) {
  std::optional<SigmaGlsl> task;
  harness::opengl::run_unmeasured([&] { task.emplace(); });
  for (const Problem& problem : problems) {
    const Bytes expected = problem.expected();
    Bytes actual = expected;
    for (std::uint8_t& pixel : actual) pixel ^= 128;  // a pixel that is not drawn is wrong
    const gl::Target in = inexact_towards ? upload_inexactly(problem, *inexact_towards)
                                          : upload_bytes(problem, problem.pixels);
    const gl::Target out = upload_bytes(problem, actual);

    harness::run([&] { task->draw(in.texture(), out, problem.threshold); });

    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, problem.width, problem.height, GL_RED, GL_UNSIGNED_BYTE, actual.data());
    if (actual != expected) {
      harness::leave_pictures(picture_of(problem, actual),
                              harness::Reference(picture_of(problem, expected)), {.white = 255});
    }
    if (inexact_towards) {
      harness::expect(actual == expected,
                      fault_in(problem, actual) +
                          "\nHere 255 times a texel is a little off a whole number, as it can be "
                          "on a GPU. Use round(), since int() cuts 6.99999 down to 6.");
    }
    expect_filtered(problem, actual);
  }
}

TEST_CASE("filters 1 x 1 to 4 x 3 pixels") { check(tiny_problems()); }

TEST_CASE("is exact at thresholds from 0 to 255") { check(delicate_problems()); }

TEST_CASE("is exact when a texel is a little below or above k / 255") {
  for (const float limit : {0.0f, 1.0f}) check(delicate_problems(), limit);
}

TEST_CASE("filters 131 x 67 pixels") {
  harness::measure("large", 131 * 67);
  check({{131, 67, 50}});
}

TEST_CASE("filters 4,099 x 3 and 3 x 4,099 pixels") { check({{4099, 3, 11}, {3, 4099, 97}}); }
