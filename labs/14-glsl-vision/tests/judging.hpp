// What the five tasks' tests share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <gpulab/harness.hpp>
#include <gpulab/harness/opengl.hpp>

#include "reference.hpp"
#include "scenes.hpp"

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

/// For a result that was `poisoned` before the call.
inline void expect_drawn(const Plane& result) {
  harness::expect(std::none_of(result.values.begin(), result.values.end(),
                               [](float value) { return std::isnan(value); }),
                  "the result holds NaN, as it did before the call. Was its target bound for the "
                  "draw, with its viewport, and does the shader set its output?");
}

/// Runs the task with another framebuffer, viewport and texture bound than those it needs.
inline void run_task(harness::Call task, const harness::RunOptions& options = {}) {
  glActiveTexture(GL_TEXTURE0);
  const gl::Target elsewhere(1, 1);
  glBindTexture(GL_TEXTURE_2D, 0);
  glUseProgram(0);
  harness::run(task, options);
}

/// Builds a task's shaders. Faults in that are reported as the task's.
template <typename Make>
auto made_by(const Make& make) {
  decltype(make()) task;
  harness::run([&] { task = make(); });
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
