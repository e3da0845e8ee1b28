// What the five tasks' tests share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <gpulab/harness.hpp>
#include <gpulab/harness/opengl.hpp>

#include "reference.hpp"
#include "scenes.hpp"
#include "state.hpp"

inline const std::string half_a_texel =
    "It is shifted by half a texel. The centre of texel i is at (i + 0.5) / size.";

inline Plane random_plane(int width, int height, int channels, float low, float high) {
  Plane plane(width, height, channels);
  plane.values = harness::random_floats(plane.values.size(), low, high);
  return plane;
}

inline gl::Target poisoned(int width, int height, int channels = 1) {
  return upload(Plane(width, height, channels, NAN));
}

/// Where the host's side is the task's too, a NaN is most likely still that of poisoned().
inline const std::string not_drawn =
    "It was NaN before the call too. Was the target bound for the draw, with its viewport?";

/// A result, which must hold no NaN.
inline Plane numbers_in(const gl::Target& target, const std::string& advice, int channels = 1) {
  const Plane result = download(target, channels);
  const auto nan = std::ranges::find_if(result.values, [](float each) { return std::isnan(each); });
  const int pixel = static_cast<int>(nan - result.values.begin()) / channels;
  const int row = pixel / result.width;
  harness::expect(nan == result.values.end(), "pixel " + place_text(pixel % result.width, row) +
                                                  " of the result is NaN\n" + advice);
  return result;
}

/// Runs the task with another framebuffer, viewport and textures bound than those it needs.
inline void run_task(GLuint input, harness::Call task, const harness::RunOptions& options = {}) {
  const std::vector<Setting> before = read_settings(input);
  const gl::Target elsewhere(1, 1);
  for (int unit = 15; unit >= 0; --unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, 0);
  }
  glUseProgram(0);
  glBindVertexArray(0);
  harness::run(task, options);
  expect_settings(before, input);
}

/// Builds a task's shaders. Faults in that are reported as the task's.
template <typename Make>
auto made_by(const Make& make) {
  decltype(make()) task;
  run_task(0, [&] { task = make(); });
  harness::expect(task != nullptr, "the function that makes the task returned nothing");
  return task;
}

inline void expect_unchanged(const char* name, const gl::Target& input, const Plane& before) {
  harness::expect(download(input, before.channels).values == before.values,
                  std::string("the input `") + name + "` was drawn into, but the caller needs it");
}

inline harness::Picture picture_of(const Plane& plane) {
  return {plane.width, plane.height, plane.values, plane.channels, harness::Rows::from_bottom};
}

inline harness::Reference exactly(const Plane& plane) {
  return harness::Reference(picture_of(plane));
}

inline void expect_found(const Scene& scene, const Plane& scores, const Plane& expected) {
  const Ranking ranking(scores, scene.planted);
  const bool is_found = ranking.weakest_score > ranking.stray.score;
  if (!is_found) {
    harness::leave_pictures(picture_of(scores), exactly(expected), {.white = expected.highest()});
  }
  char complaint[300];
  std::snprintf(complaint, sizeof complaint,
                "%s is not found: it scores %.3g, and pixel (%d, %d) of the result, where nothing "
                "was planted, scores %.3g",
                ranking.weakest.name.c_str(), ranking.weakest_score, ranking.stray.x,
                ranking.stray.y, ranking.stray.score);
  harness::expect(is_found, complaint);
}
