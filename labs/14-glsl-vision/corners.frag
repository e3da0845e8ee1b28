#version 430 core
// Task 3: how much each pixel looks like a corner. passes.hpp draws with this shader.
//
// Take the gradients (gx, gy) of the 5 x 5 pixels around this one. Beyond the edge, the nearest
// pixel stands in. Their means
//
//     | xx  xy |       xx = mean of gx * gx,   xy = mean of gx * gy,   yy = mean of gy * gy
//     | xy  yy |
//
// form a matrix. The score is the square root of its smaller eigenvalue, and is never NaN.

layout(binding = 0) uniform sampler2D gradient;  // of the target's size; filters linearly, clamps
in vec2 uv;
out float score;

void main() {
  // TODO: work out the score, and delete the next line.
  not_started();
}
